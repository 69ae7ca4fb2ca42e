"""Two ways to set vectors at right angles, from which the SVD is built."""

import math
from itertools import combinations
from random import Random

from vsem_ref.formulas.vectors import Matrix, Vector, dot, norm, reject, scale, unit


def random_vector(length: int, random: Random) -> list[float]:
    """A start that leans a little towards every direction, as all ones would not."""
    return [random.random() - 0.5 for _ in range(length)]


def orthonormalise(vectors: Matrix, random: Random) -> list[list[float]]:
    """Gram–Schmidt: take from each vector what the earlier ones cover, and scale it to length 1.

    A vector with nothing left is replaced by a random one, so as many come out as went in.

    >>> orthonormalise([[2, 0], [5, 3]], Random(0))
    [[1.0, 0.0], [0.0, 1.0]]
    """
    basis: list[list[float]] = []
    for v in vectors:
        left = 0.0
        while left < 0.5:  # When most of v cancels, the rest holds rounding errors: go again.
            v = unit(v if any(v) else random_vector(len(v), random))
            for b in basis:
                v = reject(v, b)
            if (left := norm(v)) < 1e-15:
                v = scale(v, 0)
        basis.append(unit(v))
    return basis


def principal_axes(vectors: Matrix) -> list[Vector]:
    """Jacobi's method: rotate pairs of vectors until all are at right angles. Longest first.

    Rotations leave the singular values alone, so these end up as the vectors' lengths.

    >>> [round(norm(v), 12) for v in principal_axes([[2, -1], [-1, 2]])]
    [3.0, 1.0]
    """
    size = max(map(norm, vectors)) or 1.0
    axes: list[Vector] = [[x / size for x in v] for v in vectors]  # so that no square overflows
    turned = True
    while turned:
        turned = False
        axes.sort(key=norm, reverse=True)
        lengths = list(map(norm, axes))
        for i, j in combinations(range(len(axes)), 2):
            v, w, a, b = axes[i], axes[j], lengths[i], lengths[j]
            if a > 1e-17 < b and abs(overlap := dot(v, w)) > 4e-15 * a * b:
                angle = math.atan2(2 * overlap, (a - b) * (a + b)) / 2
                cos, sin = math.cos(angle), math.sin(angle)
                axes[i] = [cos * x + sin * y for x, y in zip(v, w)]
                axes[j] = [cos * y - sin * x for x, y in zip(v, w)]
                lengths[i], lengths[j], turned = norm(axes[i]), norm(axes[j]), True
    return sorted((scale(v, size) for v in axes), key=norm, reverse=True)
