"""The SVD, first rung: power iteration with deflation. `svd.py` is the one to use on real data.

A matrix A stretches some directions more than others. Multiply any vector by A and then by Aᵀ,
again and again, and the direction that is stretched most outgrows the rest. That is v₁. Take its
part out of A, and the same trick finds v₂.

Its weakness is that each step shrinks the runner-up only by (s₂/s₁)². Values 1% apart need over a
thousand steps, and values 0.01% apart over a hundred thousand.
"""

import math
from random import Random
from typing import NamedTuple

from vsem_ref.formulas import checks
from vsem_ref.formulas.orthogonal import random_vector
from vsem_ref.formulas.vectors import Matrix, Vector, norm, product, reject, transpose, unit

SETTLED = 1e-13  # A step that moves v less than this has only rounding errors left to correct.


class SVD(NamedTuple):
    u: list[list[float]]  # m × k: the left singular vectors, as columns
    s: list[float]  # k singular values, the largest first
    vt: list[list[float]]  # k × n: the right singular vectors, as rows


def power_svd(matrix: Matrix, k: int, steps: int = 10_000) -> SVD:
    """The k largest singular values and their vectors, one after another. k is at most the rank.

    >>> [round(s, 12) for s in power_svd([[2, -1], [-1, 2]], k=2).s]
    [3.0, 1.0]
    """
    rest = checks.points("matrix", matrix)
    k, random = checks.integer("k", k, 1, min(len(rest), len(rest[0]))), Random(0)
    nothing = SETTLED * max(map(norm, rest))  # A row this short holds only rounding errors.
    left, right = [], []
    values: list[float] = []
    for _ in range(k):
        if max(map(norm, rest)) <= nothing:
            raise ValueError(f"k is {k}, but the matrix has rank {len(values)}")
        v = strongest_direction(rest, random_vector(len(rest[0]), random), steps)
        stretched = product(rest, v)  # A·v = s·u
        left.append(unit(stretched))
        values.append(norm(stretched))
        right.append(v)
        rest = [reject(row, v) for row in rest]  # deflation: A − s·u·vᵀ
    return SVD(transpose(left), values, right)


def strongest_direction(matrix: Matrix, v: Vector, steps: int) -> list[float]:
    """Take power steps from v until it stops turning."""
    for _ in range(checks.integer("steps", steps, least=1)):
        before, v = v, power_step(matrix, v)
        if math.dist(before, v) < SETTLED:
            return v
    raise ArithmeticError(f"v still turns after {steps} steps: two singular values are too close")


def power_step(matrix: Matrix, v: Vector) -> list[float]:
    """AᵀA·v, at length 1.

    >>> v = [1.0, 1.0]
    >>> for _ in range(5):
    ...     v = power_step([[2, 0], [0, 1]], v)
    >>> [round(x, 3) for x in v]  # The second part shrinks fourfold each time.
    [1.0, 0.001]
    """
    u = unit(product(matrix, v))
    return unit(product(transpose(matrix), u))
