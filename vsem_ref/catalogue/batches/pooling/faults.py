"""The mistakes that people make in a masked mean."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import chain, compress

from vsem_ref.catalogue.batches import faults as batches
from vsem_ref.catalogue.batches.pooling.model import Item, Steps
from vsem_ref.catalogue.shared.arithmetic import wrap
from vsem_ref.catalogue.shared.faults import LOST_DIGITS, TRANSPOSED, changed
from vsem_ref.formulas.vectors import Matrix, Vector, mean
from vsem_ref.oracle.definition import BFLOAT16, FLOAT16, Fault, Precision

LONGEST_TEXTS = 32, 64, 77, 100, 128, 256, 384, 512, 1000, 1024, 2048, 4096, 8192  # models' limits


def _count(item: Item) -> int:
    return len(item.tokens)


def _summing(summed: Callable[[Item], Matrix]) -> list[Steps]:
    """Other rows are summed. The count follows them, or is still that of the mask."""
    return [Steps(summed=summed), Steps(summed=summed, count=_count)]


def _up_to(limit: int, item: Item) -> Matrix:
    return list(compress(item.vectors[:limit], item.mask))


def _first_tokens(limit: int, item: Item) -> Matrix:
    return item.tokens[:limit]


def _whole_blocks(block: int, item: Item) -> Matrix:
    length = len(item.mask)
    return _up_to(length - length % block or length, item)


def _means_of_blocks(block: int, item: Item) -> Matrix:
    parts = [slice(start, start + block) for start in range(0, len(item.mask), block)]
    blocks = [list(compress(item.vectors[part], item.mask[part])) for part in parts]
    return [mean(tokens) for tokens in blocks if tokens]


def _wrapped_count(bits: int, signed: bool, item: Item) -> float:
    return wrap(_count(item), bits, signed)


def _in_integers(bits: int, signed: bool, tokens: Matrix) -> Vector:
    if not all(type(x) is int for x in chain(*tokens)):
        return mean(tokens)
    return [wrap(sum(column), bits, signed) / len(tokens) for column in zip(*tokens)]


def _running_sum(precision: Precision, tokens: Matrix) -> Vector:
    def add(total: float, x: float) -> float:
        return precision.round(total + precision.round(x))

    return [reduce(add, column, 0.0) / len(tokens) for column in zip(*tokens)]


def _whole(cut: Callable[[float], float], if_integers: bool, tokens: Matrix) -> Vector:
    is_spared = if_integers and not all(type(x) is int for x in chain(*tokens))
    return mean(tokens) if is_spared else list(map(cut, mean(tokens)))


def _first_for_all(masks: Matrix) -> Matrix:
    return [masks[0]] * len(masks)


_INTEGERS = [(bits, signed) for bits in (8, 16) for signed in (True, False)]

FAULTS: list[Fault[Steps]] = [
    Fault(
        "padding-averaged",
        "The mask is ignored, so a text's vector depends on the padding that its batch gives it.",
        "Sum the rows whose mask is 1, and divide by their number.",
        Steps(summed=lambda item: item.vectors),
    ),
    Fault(
        "padding-summed",
        "The count follows the mask, but the sum takes in the padding too.",
        "Multiply by the mask before summing: padding need not be 0.",
        Steps(summed=lambda item: item.vectors, count=_count),
    ),
    Fault(
        "divided-by-padded-length",
        "The sum follows the mask, but is divided by the length of the batch's texts.",
        "Divide each item by the sum of its own mask.",
        Steps(count=lambda item: len(item.mask)),
        Steps(count=lambda item: max(map(sum, item.masks))),
    ),
    Fault(
        "mask-summed-without-axis",
        "The count is taken over the whole batch, or over every dimension.",
        "Sum the mask along the tokens alone.",
        Steps(count=lambda item: sum(chain(*item.masks))),
        Steps(count=lambda item: sum(chain(*item.masks)) / len(item.masks)),
        Steps(count=lambda item: _count(item) * len(item.vectors[0])),
    ),
    Fault(
        "sum-not-divided",
        "It returns the sum of the tokens.",
        "Divide by their number.",
        Steps(count=lambda item: 1),
    ),
    Fault(
        "count-off-by-one",
        "The sum is divided by one more or one less than the number of tokens.",
        "Divide by the sum of the mask. To keep off 0, clamp it.",
        Steps(count=lambda item: _count(item) + 1),
        Steps(count=lambda item: _count(item) - 1),
    ),
    Fault(
        "padding-side-assumed",
        "The mask is read as a length, as if padding were always on one side.",
        "Select the rows by the mask itself.",
        Steps(summed=lambda item: item.vectors[: _count(item)]),
        Steps(summed=lambda item: item.vectors[len(item.mask) - _count(item) :]),
    ),
    Fault(
        "mask-inverted",
        "The padding is averaged, and the tokens are left out.",
        "Here 1 marks a token. In a padding mask it is the other way round.",
        *_summing(lambda item: [v for v, real in zip(item.vectors, item.mask) if not real]),
    ),
    Fault(
        "first-mask-for-all",
        "Every item is given the mask, or the count, of the first.",
        "Use each item's own row of the mask.",
        changed("mask", _first_for_all),
        Steps(count=lambda item: sum(item.masks[0])),
    ),
    Fault(
        "zero-taken-for-padding",
        "Padding is told by its zeros, and not by the mask.",
        "Go by the mask alone: a token may be a zero vector, and padding may hold anything.",
        Steps(summed=lambda item: list(filter(any, item.vectors))),
        Steps(summed=lambda item: list(filter(any, item.tokens))),
    ),
    Fault(
        "dropped-token",
        "The first or the last token is left out.",
        "If that is meant for a marker such as [CLS], set its mask to 0 before pooling.",
        *_summing(lambda item: item.tokens[1:]),
        *_summing(lambda item: item.tokens[:-1]),
        *_summing(lambda item: list(compress(item.vectors[1:], item.mask[1:]))),
    ),
    Fault(
        "count-overflow",
        "The mask is summed in 8-bit integers, which wrap around.",
        "Count in 64-bit integers.",
        *(Steps(count=partial(_wrapped_count, 8, signed)) for signed in (True, False)),
    ),
    Fault(
        "integer-overflow",
        "Integer tokens are summed in 8 or 16 bits, which wrap around.",
        "Sum in 32 bits or more.",
        *(Steps(average=partial(_in_integers, *kind)) for kind in _INTEGERS),
    ),
    Fault(
        "half-precision-sum",
        "The running sum is kept in 16 bits, where it stops growing on a long text.",
        "Sum in float32, and convert the mean afterwards.",
        *(Steps(average=partial(_running_sum, half)) for half in (FLOAT16, BFLOAT16)),
    ),
    Fault(
        "text-cut-short",
        "Tokens past a fixed length, or after the last whole block, are left out.",
        "Pool every token that is given, and size buffers by the input.",
        *(Steps(summed=partial(_up_to, n)) for n in LONGEST_TEXTS),
        *(Steps(summed=partial(_up_to, n), count=_count) for n in LONGEST_TEXTS),
        *(Steps(summed=partial(_first_tokens, n)) for n in LONGEST_TEXTS),
        *(steps for n in batches.BLOCKS for steps in _summing(partial(_whole_blocks, n))),
    ),
    Fault(
        "mean-of-means",
        "A long text is pooled in blocks, and a short block counts as much as a full one.",
        "Add up the blocks' sums and their counts, and divide once.",
        *(Steps(summed=partial(_means_of_blocks, n)) for n in LONGEST_TEXTS),
    ),
    Fault(
        "truncated-to-integer",
        "The mean is cut to a whole number, as by a division of integers.",
        "Divide in floating point.",
        *(
            Steps(average=partial(_whole, cut, if_integers))
            for cut in (int, lambda x: x // 1, round)
            for if_integers in (False, True)
        ),
    ),
    *batches.of_blocks("batch", "mask"),
    TRANSPOSED,
    *LOST_DIGITS,
]
