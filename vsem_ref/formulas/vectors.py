"""Meaning as a point in space: the dot product, the norm and the cosine."""

import math
from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from vsem_ref.formulas import checks

Vector = Sequence[float]
Matrix = Sequence[Vector]  # a list of rows
Embedding = Mapping[str, Vector]
SparseVector = Mapping[str, float]  # an absent key means 0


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
    length = norm(v)
    if length == 0:
        raise ValueError("a zero vector has no direction")
    if not 1e-300 < length < math.inf:  # The length itself is out of range: rescale first.
        largest = max(map(abs, v))
        v = [x / largest for x in v]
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
    v = checks.vector("v", v)
    w = checks.vector("w", w, len(v))
    a, b = norm(v), norm(w)
    if not (1e-140 < a < 1e140 and 1e-140 < b < 1e140):  # vᵢwᵢ might underflow or overflow.
        v, w, a, b = unit(v), unit(w), 1.0, 1.0
    return max(-1.0, min(1.0, dot(v, w) / (a * b)))


def sparse_cosine(v: SparseVector, w: SparseVector) -> float:
    """The cosine of two mappings. A key that only one holds still counts towards its length.

    >>> sparse_cosine({"a": 3, "b": 4}, {"a": 1})
    0.6
    """
    keys = {**checks.sparse("v", v), **checks.sparse("w", w)}
    return cosine([v.get(key, 0) for key in keys], [w.get(key, 0) for key in keys])


def add(v: Vector, w: Vector, times: float = 1.0) -> list[float]:
    """v + times·w.

    >>> add([1, 2], [10, 20], times=-0.5)
    [-4.0, -8.0]
    """
    return [x + times * y for x, y in zip(v, w)]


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
