"""The mistakes that any op on a batch of rows can have."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from vsem_ref.catalogue.cosine import faults as cosine_faults
from vsem_ref.catalogue.cosine.model import Steps as CosineSteps
from vsem_ref.catalogue.shared.arithmetic import divide
from vsem_ref.formulas.vectors import Matrix, norm, transpose, unit_or_nan
from vsem_ref.oracle.definition import Args, Fault, Variant
from vsem_ref.oracle.definition.faults import S

BLOCKS = 32, 64, 128, 256, 512, 1000, 1024, 100, 16, 8, 4  # the rows that code takes at a time
UNDIVIDED = CosineSteps(denominator=lambda a, b: 1)

# Makes an op's steps from what they were, with a mistake in their cosine.
InCosine = Callable[[Variant[CosineSteps], S], S]


def of_the_cosine(in_cosine: InCosine[S], *names: str) -> list[Fault[S]]:
    """Some of the cosine's own faults, for an op that is built on it."""

    def lifted(fault: Fault[CosineSteps]) -> Fault[S]:
        variants = [Variant[S](wrap=partial(in_cosine, variant)) for variant in fault.variants]
        return Fault(fault.name, fault.mistake, fault.fix, *variants)

    by_name = {fault.name: fault for fault in cosine_faults.FAULTS}
    return [lifted(by_name[name]) for name in names]


def of_normalising(in_cosine: InCosine[S], *names: str) -> list[Fault[S]]:
    """The faults in scaling the rows of the named arguments, before a plain matrix product."""
    undivided = partial(in_cosine, Variant(UNDIVIDED))

    def variants(wrongly: Callable[[Matrix], Matrix]) -> Iterator[Variant[S]]:
        for some in _subsets(names):
            changes = {name: wrongly if name in some else _by_rows for name in names}
            yield Variant(wrap=undivided, before=partial(_changed, changes))

    return [
        Fault(
            "norm-without-axis",
            "Rows are divided by the norm of the whole matrix, so each depends on all the others.",
            "Take a norm for each row: axis=1, keepdims=True.",
            *variants(_as_a_whole),
        ),
        Fault(
            "norm-along-wrong-axis",
            "The columns are scaled to length 1, and not the rows.",
            "Take a norm for each row: axis=1, keepdims=True.",
            *variants(_by_columns),
        ),
    ]


def of_blocks(*names: str) -> list[Fault[S]]:
    """The faults in going through the rows of the named arguments, a block at a time."""

    def variants(change: Callable[[int, Matrix], Matrix]) -> Iterator[Variant[S]]:
        for block in BLOCKS:
            yield Variant(before=partial(_changed, dict.fromkeys(names, partial(change, block))))

    return [
        Fault(
            "batch-cut-short",
            "The rows of a batch are lost after the last whole block, or after the first.",
            "Round the number of blocks up, and keep the results of every block.",
            *variants(_whole_blocks),
            *variants(_first_block),
        ),
        Fault(
            "first-block-reused",
            "Every block of a batch is answered with the rows of the first.",
            "Add the block's offset to the row's number.",
            *variants(_first_block_again),
        ),
    ]


def _subsets(names: Sequence[str]) -> Iterator[Sequence[str]]:
    for count in range(len(names), 0, -1):
        yield from combinations(names, count)


def _changed(changes: dict[str, Callable[[Matrix], Matrix]], args: Args) -> Args:
    changed = dict(args)
    for name, change in changes.items():
        if isinstance(args[name], dict):  # words and their vectors
            changed[name] = dict(zip(args[name], change(list(args[name].values()))))
        else:
            changed[name] = change(args[name])
    return changed


def _by_rows(rows: Matrix) -> Matrix:
    return list(map(unit_or_nan, rows))


def _by_columns(rows: Matrix) -> Matrix:
    return transpose(_by_rows(transpose(rows)))


def _as_a_whole(rows: Matrix) -> Matrix:
    length = norm(map(norm, rows))
    return [[divide(x, length) for x in row] for row in rows]


def _whole_blocks(block: int, rows: Matrix) -> Matrix:
    return rows[: len(rows) - len(rows) % block] or rows


def _first_block(block: int, rows: Matrix) -> Matrix:
    return rows[:block]


def _first_block_again(block: int, rows: Matrix) -> Matrix:
    return [rows[i % block] for i in range(len(rows))]
