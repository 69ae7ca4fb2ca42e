"""Argument checks, kept apart so that the formulas stay as short as their equations.

Each raises a ValueError that names the argument, or returns it as plain Python numbers.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import index
from typing import TypeVar

Key = TypeVar("Key")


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


def vector(name: str, values: Sequence[float], length: int | None = None) -> Sequence[float]:
    """Finite numbers, `length` of them if it is given."""
    if type(values) is not list:
        sequence(name, values, "numbers")
    if length is not None and len(values) != length:
        raise ValueError(f"{name} has length {len(values)}, but {length} is needed")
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


def labels(name: str, values: Sequence[float], length: int) -> Sequence[float]:
    """Yes or no for each of `length` things."""
    values = vector(name, values, length)
    if not set(values) <= {0, 1}:
        raise ValueError(f"{name} must be 0 or 1")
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
        return re.compile(value)
    except (re.error, TypeError) as error:
        raise ValueError(f"{name} is not a regular expression: {error}") from None
