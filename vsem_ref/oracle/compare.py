"""Comparing an answer with what a model expects, within a tolerance derived for that case."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

# The unit in which models count rounding errors. Their bounds follow the plain formula, so float64
# has 16 times its unit roundoff: room for longer routes, and still far below any known fault.
UNITS = {"float64": 2.0**-49, "float32": 2.0**-24}
UNDERFLOW = 1e-37  # Below this, float32 loses digits.


class Tolerance(NamedTuple):
    unit: float
    share: float = 0.0  # of the result's scale, from a declared precision p
    margin: float = 0.0  # absolute

    @classmethod
    def of(cls, precision: str | float) -> "Tolerance":
        if isinstance(precision, str):
            return cls(UNITS[precision])
        return cls(UNITS["float64"], precision)

    def allows(self, slack: float, scale: float = 1.0) -> float:
        return slack * self.unit + self.share * scale + self.margin + UNDERFLOW


class Undefined(frozenset[str]):
    """Stands for a number that has no value, and holds the kinds of answer that may."""


NO_VALUE = Undefined({"zero", "nan"})
NO_LOGARITHM = Undefined({"zero", "nan", "-inf"})


class Sparse(dict[Any, Any]):
    """A mapping in which an absent key means 0, or an empty row."""


class Expected(NamedTuple):
    value: Any
    slack: Any = 0.0  # rounding errors allowed: one number, or one for each part of the value
    verify: Callable[[Any, Tolerance], None] | None = None  # where many answers are right
    undefined: bool = False  # The value holds an `Undefined`.
    refusable: bool = False  # The input is so empty that an error is a fair answer.


class Mismatch(Exception):
    """Says where and how an answer is wrong."""


class WrongShape(Mismatch):
    pass


class Row(NamedTuple):
    """An innermost run of values, expected and actual side by side."""

    path: str
    keys: Sequence[Any]
    expected: Sequence[Any]
    actual: Sequence[Any]
    slack: Any


def compare(expected: Expected, actual: Any, tolerance: Tolerance) -> None:
    """Raise a Mismatch unless the answer is right."""
    if expected.verify:
        expected.verify(actual, tolerance)
        return
    for row, i in wrong_cells(expected, actual, tolerance):
        place = row.path + _step(row.keys[i])
        wanted, found = show(row.expected[i]), show(row.actual[i])
        raise Mismatch(f"at {place}: " * bool(place) + f"expected {wanted}, got {found}")


def wrong_cells(expected: Expected, actual: Any, tolerance: Tolerance) -> Iterator[tuple[Row, int]]:
    scale = max([1, *map(abs, finite(expected.value))]) if tolerance.share else 1
    unit, floor = tolerance.unit, tolerance.allows(0, scale)
    for row in rows(expected.value, actual, expected.slack):
        slacks = chain(row.slack, repeat(0)) if isinstance(row.slack, list) else repeat(row.slack)
        for i, (x, y, slack) in enumerate(zip(row.expected, row.actual, slacks)):
            if type(x) is float is type(y) and (x == y or abs(x - y) < slack * unit + floor):
                continue  # the usual case, quickly
            if not _same(x, y, slack * unit + floor):
                yield row, i


def rows(expected: Any, actual: Any, slack: Any = 0.0, path: str = "") -> Iterator[Row]:
    """Walk two results together. Raises WrongShape where they part."""
    keys: Sequence[Any]
    if not isinstance(expected, list | dict):
        yield Row(path, [None], [expected], [actual], slack)
        return
    if isinstance(expected, list):
        keys, wanted, found = range(len(expected)), expected, sized(actual, len(expected), path)
    elif not isinstance(expected, Sparse):
        keys, wanted, found = (
            list(expected),
            list(expected.values()),
            fields(actual, expected, path),
        )
    elif isinstance(actual, dict):
        keys = list({**expected, **actual})
        nested = any(isinstance(x, dict) for d in (expected, actual) for x in list(d.values())[:1])
        absent = Sparse() if nested else 0.0
        wanted = list(map(expected.get, keys, repeat(absent)))
        found = list(map(actual.get, keys, repeat(absent)))
    else:
        raise WrongShape(f"{path or 'the result'} should be an object, not {show(actual)}")
    if not (wanted and isinstance(wanted[0], list | dict)):
        yield Row(path, keys, wanted, found, slack)
        return
    for key, x, y in zip(keys, wanted, found):
        part = slack[key] if isinstance(slack, list | dict) else slack
        yield from rows(x, y, part, f"{path}[{key!r}]")


def sized(actual: Any, length: int, path: str = "") -> list[Any]:
    if not isinstance(actual, list) or len(actual) != length:
        found = f"of {len(actual)}" if isinstance(actual, list) else show(actual)
        raise WrongShape(f"{path or 'the result'} should be a list of {length}, not {found}")
    return actual


def fields(actual: Any, names: Any, path: str = "") -> list[Any]:
    if not isinstance(actual, dict) or not all(name in actual for name in names):
        wanted = ", ".join(list(names)[:8])
        raise WrongShape(f"{path or 'the result'} should be an object with {wanted}")
    return [actual[name] for name in names]


def numbers(actual: Any, length: int, path: str = "") -> list[float]:
    """A list of so many finite numbers, for models that verify a property."""
    for i, x in enumerate(sized(actual, length, path)):
        if x is not None and type(x) not in (int, float):
            raise WrongShape(f"{path}[{i}] should be a number, not {show(x)}")
        if x is None or not math.isfinite(x):
            raise Mismatch(f"{path}[{i}] is {show(x)}")
    return list(actual)


def grid(actual: Any, height: int, width: int, path: str = "") -> list[list[float]]:
    return [numbers(r, width, f"{path}[{i}]") for i, r in enumerate(sized(actual, height, path))]


def kind(actual: Any) -> str | None:
    """Which of the stand-ins for an undefined value this is."""
    if actual is None or actual != actual:
        return "nan"
    return {0: "zero", -math.inf: "-inf"}.get(actual) if type(actual) in (int, float) else None


def leaves(value: Any) -> Iterator[Any]:
    if not isinstance(value, list | tuple | dict):
        yield value
        return
    for part in value.values() if isinstance(value, dict) else value:
        if isinstance(part, list | tuple | dict):
            yield from leaves(part)
        else:
            yield part


def finite(value: Any) -> list[float]:
    return [x for x in leaves(value) if type(x) in (int, float) and math.isfinite(x)]


def show(value: Any, width: int = 60) -> str:
    if isinstance(value, Undefined):
        return " or ".join(sorted(value)) + " (it has no value)"
    text = json.dumps(value, ensure_ascii=False, default=lambda _: "undefined")
    return text if len(text) <= width else text[: width - 1] + "…"


def _same(expected: Any, actual: Any, allowed: float) -> bool:
    if isinstance(expected, Undefined):
        return kind(actual) in expected
    if isinstance(expected, str):
        return bool(expected == actual)
    if actual is None:  # JavaScript's spelling of NaN and both infinities
        return not math.isfinite(expected)
    if type(actual) not in (int, float):
        raise WrongShape(f"a number was expected, not {show(actual)}")
    both_nan = expected != expected and actual != actual
    return bool(both_nan or expected == actual or abs(expected - actual) < allowed)


def _step(key: Any) -> str:
    return "" if key is None else f"[{key!r}]"
