"""What a difference in PMI does to the use that is made of it."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from vsem_ref.formulas.vectors import Matrix, Vector
from vsem_ref.oracle.definition.values import is_number, listed

NOISE = 1e-9  # Rounding moves a value by far less than this.


def of_a_difference(before: Sequence[object], after: Sequence[object]) -> str:
    return ", and ".join(_effects(_rows(before), _rows(after)))


def _effects(old: Matrix, new: Matrix) -> Iterator[str]:
    cells = list(zip(chain(*old), chain(*new)))
    positive = [(x, y) for x, y in cells if x > 0]
    largest, becomes = max(positive)
    factor = becomes / largest
    if abs(factor - 1) > NOISE and all(abs(x * factor - y) < NOISE for x, y in positive):
        yield f"multiplies every value by {factor:.3g}, which changes no order"
        return
    if far := sum(abs(x - y) > 1 for x, y in positive):
        yield f"puts {far / len(positive):.0%} of the positive values off by more than 1"
    if changed := sum(_strongest(x) != _strongest(y) for x, y in zip(old, new)):
        yield f"changes the strongest context of {changed} of {len(old)} words"
    unseen = max((y for x, y in cells if x == -math.inf), default=-math.inf)
    seen = [y for x, y in cells if x > -math.inf]
    if outranked := sum(y < unseen for y in seen):
        yield f"ranks an unseen pair above {outranked} of the {len(seen)} that were seen"


def _rows(tables: Sequence[object]) -> Matrix:
    return [list(filter(is_number, listed(row))) for table in tables for row in listed(table)]


def _strongest(row: Vector) -> int:
    return row.index(max(row))
