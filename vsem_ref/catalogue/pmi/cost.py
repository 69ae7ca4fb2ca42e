"""What a difference in PMI does to the use that is made of it."""

from collections.abc import Sequence
from itertools import chain

from vsem_ref.formulas.vectors import Matrix, Vector
from vsem_ref.oracle.definition.values import is_number, listed


def of_a_difference(before: Sequence[object], after: Sequence[object]) -> str:
    old, new = _rows(before), _rows(after)
    changed = sum(_strongest(x) != _strongest(y) for x, y in zip(old, new))
    if not changed:  # Another base, for instance, moves every value and changes no order.
        return ""
    sentence = f"changes the strongest context of {changed} of {len(old)} words"
    gaps = [abs(x - y) for x, y in zip(chain(*old), chain(*new)) if x > 0]
    if far := sum(gap > 1 for gap in gaps):
        sentence += f", and puts {far / len(gaps):.0%} of the positive values off by more than 1"
    return sentence


def _rows(tables: Sequence[object]) -> Matrix:
    return [list(filter(is_number, listed(row))) for table in tables for row in listed(table)]


def _strongest(row: Vector) -> int:
    return row.index(max(row))
