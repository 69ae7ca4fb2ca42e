"""An op's cases: its worked examples, groups, axes and crossings, and those that a seed draws."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

from vsem_ref.oracle.definition.cases import Args, Axis, Case, Crossing, Shape
from vsem_ref.oracle.definition.op import BaseOp
from vsem_ref.oracle.definition.twins import twin

TWINNED = 33, 257, 2049  # Code starts to cache at some size, so these lie far apart.
LARGE_DRAW = 16  # Arguments that are drawn at a greater size than this are large cases.


def cases(op: BaseOp, seed: int = 0, quick: bool = False) -> list[Case]:
    """Every case, the small ones first. With `quick`, the large ones are not even built."""
    found = [
        case._replace(large=case.large or not op.is_small(case.args))
        for case in _built(op, seed, quick)
    ]
    small = [case for case in found if not case.large]
    return small if quick else small + [case for case in found if case.large]


def seeded(op: BaseOp, seed: int, quick: bool = False) -> Iterator[Case]:
    """The only cases that depend on the seed."""
    for size, count in op.draws.items():
        if not (quick and size > LARGE_DRAW):
            random = Random(f"{op.name} {size} {seed}")
            purpose = f"seeded input of size {size}: what the chosen cases did not foresee"
            for i in range(1, count + 1):
                yield Case(f"random{size}-{i}", purpose, drawn(op, random, size), size > LARGE_DRAW)


def on_axis(op: BaseOp, axis: Axis, size: int, variation: int = 0) -> Case:
    """The case of any size on an axis. Each variation has other numbers."""
    id = f"{axis.id}-{size}.{variation}" if variation else f"{axis.id}-{size}"
    args = op.args(axis.build(Random(f"{op.name} {id}"), size))
    return Case(id, f"a fault that shows at {size:,} {axis.name}", args, size > axis.small)


def on_crossing(op: BaseOp, crossing: Crossing, shape: Shape, variation: int = 0) -> Case:
    id = f"{crossing.id(shape)}.{variation}" if variation else crossing.id(shape)
    args = op.args(crossing.build(Random(f"{op.name} {id}"), shape))
    sizes = ", ".join(f"{size:,} {name}" for name, size in zip(crossing.sizes, shape))
    purpose = f"a fault that shows on {crossing.structure}, with {sizes}"
    return Case(id, purpose, args, large=True, work=round(crossing.work(shape)))


def drawn(op: BaseOp, random: Random, size: int) -> Args:
    """Random arguments in the ordinary range."""
    while True:
        args = op.args(op.draw(random, size))
        if op.ordinary(**args):
            return args


def find(op: BaseOp, id: str, seed: int = 0) -> Case | None:
    for axis in op.axes:
        match = re.fullmatch(rf"{axis.id}-(\d{{1,9}})(?:\.(\d{{1,9}}))?", id)
        if match and axis.can_build(int(match[1])):
            return on_axis(op, axis, int(match[1]), int(match[2] or 0))
    for crossing in op.crossings:
        for shape in crossing.shapes():
            if match := re.fullmatch(rf"{crossing.id(shape)}(?:\.(\d{{1,9}}))?", id):
                return on_crossing(op, crossing, shape, int(match[1] or 0))
    for quick in True, False:
        for case in cases(op, seed, quick):
            if case.id == id:
                return case
    return None


def _built(op: BaseOp, seed: int, quick: bool) -> Iterator[Case]:
    yield from _worked_examples(op)
    for group in op.groups():
        if not (quick and group.large):
            for i, values in enumerate(group.inputs, 1):
                yield Case(f"{group.name}-{i}", group.purpose, op.args(values), group.large)
    yield from seeded(op, seed, quick)
    for axis in op.axes:
        for size in axis.sizes:
            if not (quick and size > axis.small):
                yield (case := on_axis(op, axis, size))
                if size in TWINNED and size > axis.small:
                    yield from _twin_of(op, case, on_axis(op, axis, size, variation=1))
    if not quick:
        for crossing in op.crossings:
            yield from (on_crossing(op, crossing, shape) for shape in crossing.largest_shapes())


def _twin_of(op: BaseOp, case: Case, other: Case) -> Iterator[Case]:
    args = twin(case.args, other.args)
    if args != case.args and op.accepts(args):
        yield Case(
            f"{case.id}-twin", "a cache that is keyed on part of the input", args, large=True
        )


def _worked_examples(op: BaseOp) -> Iterator[Case]:
    for function, case in _examples():
        takes_them = function == op.name and list(case.args) == list(op.parameters)
        if takes_them and op.ordinary(**case.args):
            yield case


@cache
def _examples() -> list[tuple[str, Case]]:
    """The examples of spec/, each with the name of its function."""
    package = Path(__file__).parents[2]  # A wheel holds a copy of the checkout's spec/examples.
    files = [*package.glob("examples/*.json")] or [*package.parent.glob("spec/examples/*.json")]
    return [
        (
            example["function"].rpartition(".")[2],
            Case(
                f"spec-{file.stem}-{example['id']}",
                f"a worked example: {example['title']}",
                example["args"],
            ),
        )
        for file in sorted(files)
        for example in json.loads(file.read_bytes())
    ]
