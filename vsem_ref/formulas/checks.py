"""Argument checks, kept apart so that the formulas stay as short as their equations.

Each raises a ValueError that names the argument, or returns it as plain Python numbers.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Sized
from itertools import chain
from operator import index
from typing import TypeVar

Key = TypeVar("Key")

# A float loses digits below 10⁻³⁰⁸ and ends at 10³⁰⁸, so a divisor must stay clear of the former.
LEAST_PROBABILITY = 1e-300


def number(name: str, value: float) -> float:
    """A finite number."""
    try:
        if math.isfinite(value):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"{name} must be a finite number, not {value!r}")


def positive(name: str, value: float) -> float:
    """A finite number above 0."""
    if number(name, value) <= 0:
        raise ValueError(f"{name} must be above 0, not {value!r}")
    return float(value)


def base(name: str, value: float) -> float:
    """The base of a logarithm."""
    if positive(name, value) == 1:
        raise ValueError(f"{name} must be other than 1")
    return float(value)


def integer(name: str, value: int, least: int = 0, most: float = math.inf) -> int:
    """A whole number from `least` to `most`."""
    if not hasattr(value, "__index__") or not least <= value <= most:
        allowed = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be an integer {allowed}, not {value!r}")
    return index(value)


def sequence(name: str, values: object, of: str) -> None:
    """Something ordered like a list: not a string, a mapping, a set or an iterator."""
    listlike = hasattr(values, "__len__") and hasattr(values, "__getitem__")
    if not listlike or isinstance(values, str | bytes) or hasattr(values, "keys"):
        raise ValueError(f"{name} must be a list of {of}, not {type(values).__name__}")


def _length(name: str, values: Sized, length: int) -> None:
    if len(values) != length:
        raise ValueError(f"{name} has length {len(values)}, but {length} is needed")


def vector(name: str, values: Sequence[float], length: int | None = None) -> Sequence[float]:
    """Finite numbers, `length` of them if it is given."""
    if type(values) is not list:
        sequence(name, values, "numbers")
        if hasattr(values, "tolist"):  # An array's own number type might round or overflow.
            values = values.tolist()
    if length is not None:
        _length(name, values, length)
    try:
        total = sum(values, 0.0)  # One quick pass: a NaN or a NumPy scalar shows in the sum.
        if type(total) is float and math.isfinite(total):
            return values
    except (TypeError, OverflowError):
        pass
    return [number(f"{name}[{i}]", x) for i, x in enumerate(values)]


def matrix(
    name: str, rows: Sequence[Sequence[float]], width: int | None = None
) -> list[Sequence[float]]:
    """Vectors of one length, `width` if it is given."""
    sequence(name, rows, "rows")
    if width is None and len(rows):
        width = len(vector(f"{name}[0]", rows[0]))
    return [vector(f"{name}[{i}]", row, width) for i, row in enumerate(rows)]


def points(
    name: str, rows: Sequence[Sequence[float]], width: int | None = None
) -> list[Sequence[float]]:
    """A matrix of at least one row and one column."""
    rows = matrix(name, rows, width)
    if not rows or not len(rows[0]):
        raise ValueError(f"{name} is empty")
    return rows


def indices(name: str, values: Sequence[int], size: int) -> list[int]:
    """Numbers of rows in a matrix with `size` rows."""
    sequence(name, values, "row numbers")
    return [integer(f"{name}[{i}]", value, 0, size - 1) for i, value in enumerate(values)]


def mapping(name: str, values: object, of: str) -> None:
    """Something with keys, like a dict."""
    if not hasattr(values, "keys"):
        raise ValueError(f"{name} must map {of}, not be a {type(values).__name__}")


def sparse(name: str, values: Mapping[Key, float]) -> Mapping[Key, float]:
    """A mapping to finite numbers."""
    mapping(name, values, "words to numbers")
    given = list(values.values())
    plain = vector(name, given)
    return values if plain is given else dict(zip(values, plain))


def known(word: str, vectors: Mapping[str, Sequence[float]]) -> Sequence[float]:
    """The vector of a word that has one."""
    mapping("vectors", vectors, "words to vectors")
    if not isinstance(word, str) or word not in vectors:
        raise ValueError(f"{word!r} has no vector")
    return vector(f"the vector of {word!r}", vectors[word])


def counts(name: str, values: Sequence[float]) -> Sequence[float]:
    """A vector with nothing negative in it."""
    values = vector(name, values)
    if (least := min(values, default=0)) < 0:
        raise ValueError(f"{name} holds a negative count, {least}")
    return values


def bag(name: str, values: Mapping[Key, float]) -> Mapping[Key, float]:
    """A mapping to counts."""
    values = sparse(name, values)
    counts(name, list(values.values()))
    return values


def table(name: str, rows: Sequence[Sequence[float]]) -> list[Sequence[float]]:
    """A matrix of counts, whose shares of the total can be worked out."""
    rows = [counts(f"{name}[{i}]", row) for i, row in enumerate(matrix(name, rows))]
    _divisible(name, rows)
    return rows


def sparse_table(
    name: str, rows: Mapping[Key, Mapping[Key, float]]
) -> dict[Key, Mapping[Key, float]]:
    """The same, as a mapping from words to bags."""
    mapping(name, rows, "words to rows")
    bags = {word: bag(f"{name}[{word!r}]", row) for word, row in rows.items()}
    _divisible(name, [row.values() for row in bags.values()])
    return bags


def _divisible(name: str, rows: Sequence[Collection[float]]) -> None:
    total = sum(sum(row, 0.0) for row in rows)
    least = min(filter(None, chain.from_iterable(rows)), default=0)
    if least and least / total < LEAST_PROBABILITY:
        raise ValueError(f"{name} is out of a float's range: it holds {least} of {total} in all")


def labels(name: str, values: Sequence[float], length: int) -> Sequence[float]:
    """Yes or no for each of `length` things."""
    values = vector(name, values, length)
    if not set(values) <= {0, 1}:
        raise ValueError(f"{name} must be 0 or 1")
    return values


def batch(name: str, items: Sequence[Sequence[Sequence[float]]]) -> list[list[Sequence[float]]]:
    """At least one matrix, and all of one shape."""
    sequence(name, items, "matrices")
    if not len(items):
        raise ValueError(f"{name} is empty")
    first = points(f"{name}[0]", items[0])
    others = [matrix(f"{name}[{i}]", items[i], len(first[0])) for i in range(1, len(items))]
    for i, rows in enumerate(others, 1):
        _length(f"{name}[{i}]", rows, len(first))
    return [first, *others]


def mask(
    name: str, rows: Sequence[Sequence[float]], height: int, width: int
) -> list[Sequence[float]]:
    """A matrix of 0 and 1, with a 1 in each row."""
    sequence(name, rows, "rows")
    _length(name, rows, height)
    rows = [labels(f"{name}[{i}]", row, width) for i, row in enumerate(rows)]
    for i, row in enumerate(rows):
        if not any(row):
            raise ValueError(f"{name}[{i}] is all 0, so its item has no mean")
    return rows


def ranking(name: str, items: Sequence[Key]) -> None:
    """A list of items that can be looked up."""
    sequence(name, items, "items")
    _distinct(name, items)


def relevant(name: str, items: Collection[Key]) -> set[Key]:
    """At least one item. Of a mapping from items to grades, those whose grade is above 0."""
    if isinstance(items, str | bytes) or not isinstance(items, Collection):
        raise ValueError(f"{name} must be a list or set of items, not {type(items).__name__}")
    if isinstance(items, Mapping):
        items = [item for item, grade in items.items() if number(f"{name}[{item!r}]", grade) > 0]
    if not len(items):
        raise ValueError("no item is relevant, so the ranking cannot be scored")
    return _distinct(name, items)


def _distinct(name: str, items: Collection[Key]) -> set[Key]:
    try:
        return set(items)
    except TypeError as error:
        raise ValueError(f"{name} must hold items such as strings or numbers: {error}") from None


def gains(name: str, values: Mapping[Key, float]) -> Mapping[Key, float]:
    """A mapping to numbers of at least 0, not all of them 0."""
    mapping(name, values, "items to gains")
    values = sparse(name, values)
    if (least := min(values.values(), default=0)) < 0:
        raise ValueError(f"{name} holds a negative gain, {least}")
    if not any(values.values()):
        raise ValueError(f"{name} has no gain above 0, so the ranking cannot be scored")
    return values


def tokens(name: str, values: Sequence[str]) -> None:
    """A list of strings. A bare string would be counted letter by letter."""
    if type(values) is not list:
        sequence(name, values, "tokens")
    try:
        "".join(values)
    except TypeError:
        raise ValueError(f"{name} holds a token that is not a string") from None


def texts(name: str, documents: Sequence[Sequence[str]]) -> None:
    """Lists of tokens."""
    sequence(name, documents, "lists of tokens")
    for i, document in enumerate(documents):
        tokens(f"{name}[{i}]", document)


def vocabulary(name: str, words: Sequence[str]) -> None:
    """Tokens, each only once."""
    tokens(name, words)
    for word, times in Counter(words).most_common(1):
        if times > 1:
            raise ValueError(f"{name} holds {word!r} more than once")


def pattern(name: str, value: str) -> re.Pattern[str]:
    """A regular expression."""
    try:
        compiled = re.compile(value)
        compiled.match("")  # A pattern of bytes compiles, but cannot search text.
    except (re.error, TypeError) as error:
        raise ValueError(f"{name} is not a regular expression: {error}") from None
    return compiled
