"""What makes singular triplets right, for a matrix of which only a little is known."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from vsem_ref.catalogue.shared.arithmetic import summed
from vsem_ref.formulas.sparse import sparse_matrix
from vsem_ref.formulas.vectors import Matrix, Vector, norm, scale
from vsem_ref.oracle.definition import FLOAT32, Mismatch, Tolerance

ROUNDINGS_PER_LINE = 8  # A direct method is off by a few for each row and column.
DIGITS_KEPT = 2 / 3  # An iteration has to stop somewhere, so it may leave a third of the digits.


class Operator(NamedTuple):
    """All that a check needs of a matrix, which may be too large to hold as lists."""

    shape: tuple[int, int]
    times: Callable[[Vector], Vector]  # v ↦ A·v
    transposed_times: Callable[[Vector], Vector]  # u ↦ Aᵀ·u
    largest: Vector  # its k largest singular values
    spectrum: Callable[[], Vector]  # all of them, or as many as are known. Only faults ask.


class Triplet(NamedTuple):
    u: Vector
    s: float
    v: Vector


def products(matrix: Matrix) -> tuple[Callable[[Vector], Vector], Callable[[Vector], Vector]]:
    """v ↦ A·v, and u ↦ Aᵀ·u."""
    a = sparse_matrix([{j: x for j, x in enumerate(row) if x} for row in matrix], len(matrix[0]))
    return a.times, a.transposed().times


def allowance(tolerance: Tolerance, size: int) -> float:
    """The error allowed in an SVD, as a share of the largest singular value.

    `size` is the number of rows and columns together.
    """
    unit = tolerance.precision.unit
    # The half types only store the factors. No library works them out in less than float32.
    working = tolerance._replace(precision=FLOAT32) if unit > FLOAT32.unit else tolerance
    return working.allows(ROUNDINGS_PER_LINE * summed(size)) + math.pow(unit, DIGITS_KEPT)


def error_allowed(tolerance: Tolerance, size: int, largest: float) -> float:
    """The same as an absolute error, for a matrix with this largest singular value."""
    relative = allowance(tolerance._replace(margin=0), size) * largest
    # A margin is on each entry of a vector, and A stretches it by up to its largest value.
    return relative + tolerance.allows(0, scale=0) * size * (1 + largest)


def check_triplets(a: Operator, values: Vector, found: Sequence[Triplet], allowed: float) -> None:
    """Raise a Mismatch unless these are orthonormal singular vectors for these values."""
    for i, (triplet, value) in enumerate(zip(found, values)):
        if not abs(triplet.s - value) <= allowed:
            raise Mismatch(f"singular value {i} should be {value!r}, not {triplet.s!r}")
    check_orthonormal("u", [triplet.u for triplet in found], values, allowed)
    check_orthonormal("v", [triplet.v for triplet in found], values, allowed)
    for i, (triplet, value) in enumerate(zip(found, values)):
        if value > allowed:  # Any vectors will do for a zero.
            _check_residuals(a, i, triplet, allowed)


def _check_residuals(a: Operator, i: int, triplet: Triplet, allowed: float) -> None:
    u, s, v = triplet
    smaller, larger = sorted(
        [
            (math.dist(a.times(v), scale(u, s)), "A·v − s·u"),
            (math.dist(a.transposed_times(u), scale(v, s)), "Aᵀ·u − s·v"),
        ]
    )
    # One vector may be made from the other, as u = A·v / s, which magnifies its error by s₁ / s.
    if not (smaller[0] <= allowed and larger[0] * s <= allowed * a.largest[0]):
        residual, name = larger
        raise Mismatch(f"for triplet {i}, ‖{name}‖ should be 0, not {residual:.3g}")


def check_orthonormal(name: str, vectors: Matrix, values: Vector, allowed: float) -> None:
    """A vector may be off by `allowed` over its singular value, as u = A·v / s is."""
    needed = [i for i, value in enumerate(values) if value > allowed]
    for first, second, overlap in overlaps([vectors[i] for i in needed]):
        i, j = needed[first], needed[second]
        if not abs(overlap - (i == j)) * min(values[i], values[j]) <= 2 * allowed:
            raise Mismatch(f"{name}{i}·{name}{j} should be {int(i == j)}, not {overlap:.12g}")


def overlaps(vectors: Matrix) -> Iterator[tuple[int, int, float]]:
    """The dot product of each vector with itself and with each later one."""
    points = list(map(tuple, vectors))
    squares = [norm(point) ** 2 for point in points]
    for i, j in combinations_with_replacement(range(len(points)), 2):
        # This is the law of cosines, and `dist` is several times quicker than `dot`.
        yield i, j, (squares[i] + squares[j] - math.dist(points[i], points[j]) ** 2) / 2
