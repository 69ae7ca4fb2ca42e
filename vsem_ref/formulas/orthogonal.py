"""Gram–Schmidt: setting vectors at right angles to each other."""

from operator import mul
from random import Random

from vsem_ref.formulas.vectors import Matrix, Vector, add, norm, unit

ROUNDING = 1e-15  # A part that is less than this share of the whole is a rounding error.
# When a pass cancels most of a vector, rounding errors loom large in the rest, and a second pass
# must take them out. If that cancels most of it again, the rest was nothing but error.
MOSTLY_KEPT = 0.5


def random_vector(length: int, random: Random) -> list[float]:
    """A start that leans a little towards every direction, as all ones would not."""
    return [random.random() - 0.5 for _ in range(length)]


def orthonormalise(vectors: Matrix, random: Random) -> list[list[float]]:
    """Take from each vector what the earlier ones cover, and scale it to length 1.

    >>> orthonormalise([[2, 0], [5, 3]], Random(0))
    [[1.0, 0.0], [0.0, 1.0]]
    """
    basis: list[list[float]] = []
    for v in vectors:
        basis.append(new_direction(v, basis, random))
    return basis


def new_direction(v: Vector, basis: Matrix, random: Random) -> list[float]:
    """The unit vector along the part of v that an orthonormal basis does not cover.

    If it covers all of v, a random direction at a right angle to the basis takes its place.

    >>> new_direction([5, 3], [[1, 0]], Random(0))
    [0.0, 1.0]
    """
    if len(basis) >= len(v):
        raise ValueError(f"no more than {len(v)} vectors of that length can be at right angles")
    while True:
        for _ in range(2):
            if any(v):
                v = _uncovered(unit(v), basis)
            if norm(v) > MOSTLY_KEPT:
                return unit(v)
        v = random_vector(len(v), random)


def _uncovered(v: Vector, basis: Matrix) -> Vector:
    """v − Σ (v·b)b. The SVD spends much of its time here, so it does without `dot`'s exact sum."""
    for b in basis:
        overlap = sum(map(mul, v, b))
        if abs(overlap) > ROUNDING:
            v = add(v, b, times=-overlap)
    return v
