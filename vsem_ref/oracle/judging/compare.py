"""Comparing an answer with what a model expects, within the tolerance for that case."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple, cast

from vsem_ref.oracle.definition import Expected, Mismatch, Sparse, Tolerance, Undefined, WrongShape
from vsem_ref.oracle.definition.values import fields, finite, is_number, keyed, listed, parts, show


class Row(NamedTuple):
    """An innermost run of values, expected and actual side by side."""

    path: str
    keys: Sequence[object]  # None for a result that is a single value
    expected: Sequence[object]
    actual: Sequence[object]
    slack: object


class Cell(NamedTuple):
    row: Row
    at: int

    @property
    def expected(self) -> object:
        return self.row.expected[self.at]

    @property
    def actual(self) -> object:
        return self.row.actual[self.at]

    @property
    def gap(self) -> float:
        both = finite([self.expected, self.actual])
        return abs(both[0] - both[1]) if len(both) == 2 else math.inf

    def __str__(self) -> str:
        key, values = self.row.keys[self.at], f"expected {show(self.expected)}"
        values += f", got {show(self.actual)}"
        return values if key is None else f"at {self.row.path}[{key!r}]: {values}"


def compare(expected: Expected, actual: object, tolerance: Tolerance) -> None:
    """Raise a Mismatch unless the answer is right."""
    if expected.holds:
        try:
            expected.holds.verify(actual, tolerance)
        except OverflowError:
            raise Mismatch("its numbers are far too large") from None
    elif cell := next(wrong_cells(expected, actual, tolerance), None):
        raise Mismatch(str(cell))


def wrong_cells(expected: Expected, actual: object, tolerance: Tolerance) -> Iterator[Cell]:
    unit, floor = allowance(expected, tolerance)
    for row in rows(expected.value, actual, expected.slack, equal_too=False):
        for i, (x, y, slack) in enumerate(zip(row.expected, row.actual, _slacks(row))):
            allowed = slack * unit + floor
            if type(x) is float and type(y) is float and abs(x - y) < allowed:
                continue  # the usual case, quickly
            if not _agree(x, y, allowed):
                yield Cell(row, i)


def allowance(expected: Expected, tolerance: Tolerance) -> tuple[float, float]:
    """The error allowed for each rounding of the slack, and that which any cell may have."""
    scale = max([1, *map(abs, finite(expected.value))]) if tolerance.share else 1
    return tolerance.for_a_sum_of(expected.terms).precision.unit, tolerance.allows(0, scale)


def tolerances(expected: Expected, tolerance: Tolerance) -> object:
    """The errors allowed, laid out as the value is. A number stands for all that is below it."""
    unit, floor = allowance(expected, tolerance)

    def of(value: object, slack: object) -> object:
        if isinstance(slack, dict):
            return {key: of(part, slack.get(key, 0.0)) for key, part in keyed(value).items()}
        if isinstance(slack, list):
            found = list(map(of, parts(value), chain(slack, repeat(0))))
            return dict(zip(value, found)) if isinstance(value, dict) else found
        return min(cast(float, slack) * unit + floor, sys.float_info.max)  # JSON has no infinity.

    return of(expected.value, expected.slack)


def rows(
    expected: object, actual: object, slack: object = 0.0, path: str = "", equal_too: bool = True
) -> Iterator[Row]:
    """Walk two results together. Raises WrongShape where they part."""
    keys, wanted, found = _aligned(expected, actual, path)
    if not (wanted and isinstance(wanted[0], list | dict)):
        yield Row(path, keys, wanted, found, slack)
        return
    for i, (key, x, y) in enumerate(zip(keys, wanted, found)):
        if not equal_too and x == y and _is_flat(y):
            continue  # A step leaves nearly all of a tall matrix as it was.
        part = slack
        if isinstance(slack, list):
            part = slack[i]
        elif isinstance(slack, dict):
            part = slack.get(key, 0.0)
        yield from rows(x, y, part, f"{path}[{key!r}]", equal_too)


def stand_in(actual: object) -> str | None:
    """Which of the answers that may stand for an undefined value this is."""
    if actual is None or actual != actual:
        return "nan"
    if is_number(actual):
        return {0: "zero", 1: "one", math.inf: "inf", -math.inf: "-inf"}.get(actual)
    return None


def _aligned(
    expected: object, actual: object, path: str
) -> tuple[Sequence[object], Sequence[object], Sequence[object]]:
    """The keys of one level of two results, and the parts that each has under them."""
    if isinstance(expected, list):
        return range(len(expected)), expected, listed(actual, len(expected), path)
    if isinstance(expected, Sparse):
        found = keyed(actual, path)
        keys = list({**expected, **found})
        first = next(chain(expected.values(), found.values()), 0.0)
        absent = Sparse() if isinstance(first, dict) else 0.0
        return keys, [expected.get(k, absent) for k in keys], [found.get(k, absent) for k in keys]
    if isinstance(expected, dict):
        return list(expected), list(expected.values()), fields(actual, expected, path)
    return [None], [expected], [actual]


def _is_flat(row: object) -> bool:
    """A list of numbers. Python takes True for equal to 1, and we do not."""
    return isinstance(row, list) and all(map(is_number, row))


def _slacks(row: Row) -> Iterable[float]:
    if isinstance(row.slack, list):
        return chain(row.slack, repeat(0))  # A sparse answer's further cells must be exactly 0.
    return repeat(cast(float, row.slack))


def _agree(expected: object, actual: object, allowed: float) -> bool:
    if isinstance(expected, Undefined):
        return stand_in(actual) in expected
    if not is_number(expected):
        return expected == actual
    if actual is None:  # JavaScript's spelling of NaN and both infinities
        return not math.isfinite(expected)
    if not is_number(actual):
        raise WrongShape(f"a number was expected, not {show(actual)}")
    both_nan = math.isnan(expected) and math.isnan(actual)
    return both_nan or expected == actual or abs(expected - actual) < allowed
