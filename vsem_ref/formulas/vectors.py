"""Meaning as a point in space: the dot product, the norm, the cosine and the distance."""

import math
from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from vsem_ref.formulas import checks

Vector = Sequence[float]
Matrix = Sequence[Vector]  # a list of rows
Embedding = Mapping[str, Vector]
SparseVector = Mapping[str, float]  # an absent key means 0

# For lengths between these, no product of two vectors overflows, and what underflows is too small
# to show in their cosine.
_SHORTEST, _LONGEST = 1e-140, 1e140


def dot(v: Iterable[float], w: Iterable[float]) -> float:
    """v·w = Σ vᵢwᵢ, with no rounding error in the sum.

    >>> dot([1, 2, 3], [4, 5, 6])
    32.0
    """
    return math.fsum(map(mul, v, w))


def norm(v: Iterable[float]) -> float:
    """‖v‖ = √(v·v), with no overflow or underflow in the squares.

    >>> norm([3, 4])
    5.0
    """
    return math.hypot(*v)


def unit(v: Vector) -> list[float]:
    """v / ‖v‖: the direction of v.

    >>> unit([3, 4])
    [0.6, 0.8]
    """
    v = _in_range(v)
    length = norm(v)
    return [x / length for x in v]


def cosine(v: Vector, w: Vector) -> float:
    """v·w / (‖v‖ ‖w‖): 1 for the same direction, 0 at a right angle, −1 for the opposite.

    >>> round(cosine([0.1, 0.3, 0.7], [0.2, 0.4, 0.6]), 2)  # king and queen
    0.97
    >>> cosine([0, 0], [3, 4])
    Traceback (most recent call last):
    ValueError: a zero vector has no direction
    """
    v = _in_range(checks.vector("v", v))
    w = _in_range(checks.vector("w", w, len(v)))
    return clamp(dot(v, w) / (norm(v) * norm(w)))


def pairwise_cosine(a: Matrix, b: Matrix) -> list[list[float]]:
    """The cosine of each row of a with each row of b. A zero row has none, and gets NaN.

    >>> pairwise_cosine([[1, 0], [0, 0]], [[3, 4], [-2, 0]])
    [[0.6, -1.0], [nan, nan]]
    """
    a = checks.points("a", a)
    directions = [unit_or_nan(w) for w in checks.points("b", b, len(a[0]))]
    return [cosines(v, directions) for v in a]


def cosines(v: Vector, directions: Iterable[Vector]) -> list[float]:
    """The cosine of v with each of some unit vectors. Between unit vectors it is just v·w.

    >>> cosines([3, 4], [[1, 0], [0, 1]])
    [0.6, 0.8]
    """
    v = unit_or_nan(v)
    return [clamp(dot(v, w)) for w in directions]


def sparse_cosine(v: SparseVector, w: SparseVector) -> float:
    """The cosine of two mappings. A key that only one holds still counts towards its length.

    >>> sparse_cosine({"a": 3, "b": 4}, {"a": 1})
    0.6
    """
    keys = {**checks.sparse("v", v), **checks.sparse("w", w)}
    return cosine([v.get(key, 0) for key in keys], [w.get(key, 0) for key in keys])


def euclidean(v: Vector, w: Vector) -> float:
    """‖v − w‖: the length of the straight line between two points.

    >>> euclidean([1, 2], [4, 6])
    5.0
    """
    v = checks.vector("v", v)
    w = checks.vector("w", w, len(v))
    return norm(subtract(v, w))


def add(v: Vector, w: Vector, times: float = 1.0) -> list[float]:
    """v + times·w.

    >>> add([1, 2], [10, 20], times=-0.5)
    [-4.0, -8.0]
    """
    return [x + times * y for x, y in zip(v, w)]


def subtract(v: Vector, w: Vector) -> list[float]:
    """v − w.

    >>> subtract([5, 5], [1, 2])
    [4.0, 3.0]
    """
    return add(v, w, -1.0)


def scale(v: Vector, times: float) -> list[float]:
    """times·v.

    >>> scale([1, 2], 0.5)
    [0.5, 1.0]
    """
    return [times * x for x in v]


def mean(vectors: Matrix) -> list[float]:
    """The centre of some points.

    >>> mean([[1, 2], [3, 6]])
    [2.0, 4.0]
    """
    return [math.fsum(column) / len(vectors) for column in zip(*vectors)]


def reject(v: Vector, direction: Vector) -> list[float]:
    """v − (v·g)g: what is left of v at a right angle to the unit vector g.

    >>> reject([3, 4], [1, 0])
    [0.0, 4.0]
    """
    return add(v, direction, -dot(v, direction))


def product(matrix: Matrix, v: Vector) -> list[float]:
    """A·v: the dot product of each row with v.

    >>> product([[1, 2], [3, 4]], [1, 10])
    [21.0, 43.0]
    """
    return [dot(row, v) for row in matrix]


def transpose(matrix: Matrix) -> list[list[float]]:
    """Rows for columns.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return [list(column) for column in zip(*matrix)]


def unit_or_nan(v: Vector) -> list[float]:
    """`unit` for one row among many: a zero row turns into NaN, so that the others can go on."""
    return unit(v) if any(v) else [math.nan] * len(v)


def clamp(x: float) -> float:
    """A cosine, put back within ±1 if rounding has carried it just outside."""
    return math.copysign(1.0, x) if abs(x) > 1 else x


def _in_range(v: Vector) -> Vector:
    """A vector in the direction of v, whose length is safe to multiply and divide by."""
    if _SHORTEST < norm(v) < _LONGEST:
        return v
    if not any(v):
        raise ValueError("a zero vector has no direction")
    largest = max(map(abs, v))
    return [x / largest for x in v]
