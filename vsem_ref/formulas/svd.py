"""The SVD, second rung: A ≈ U·S·Vᵀ for large, sparse tables, and for close or repeated values.

`power_iteration.py` has the idea, and `lanczos.py` improves on it to find the right singular
vectors v. The rest follows here, from A·v = s·u.
"""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from vsem_ref.formulas import checks
from vsem_ref.formulas.lanczos import Watcher, strongest_directions
from vsem_ref.formulas.orthogonal import ROUNDING, orthonormalise
from vsem_ref.formulas.power_iteration import SVD, power_step
from vsem_ref.formulas.sparse import Entries, SparseMatrix, sparse_matrix
from vsem_ref.formulas.vectors import Matrix, dot, transpose

__all__ = ["SVD", "TOLERANCE", "Watcher", "power_step", "sparse_svd", "svd"]

Key = TypeVar("Key")

TOLERANCE = 1e-13  # for residuals, as a share of s₁: a hundred times what rounding alone leaves
# Forming AᵀA costs one of Lanczos's steps for every four or five columns, and a search takes about
# a hundred steps.
MOST_COLUMNS_TO_SQUARE = 400


def svd(matrix: Matrix, k: int) -> SVD:
    """The k largest singular values of a matrix, and their vectors.

    >>> [round(s, 12) for s in svd([[2, -1], [-1, 2]], k=2).s]
    [3.0, 1.0]
    """
    matrix = checks.points("matrix", matrix)
    rows = [{j: x for j, x in enumerate(row) if x} for row in matrix]
    return _factorise(rows, len(matrix[0]), k, TOLERANCE, watch=None)


def sparse_svd(
    rows: Sequence[Mapping[Key, float]],
    columns: Sequence[Key],
    k: int,
    tolerance: float = TOLERANCE,
    watch: Watcher | None = None,
) -> SVD:
    """The same for rows that map the names of columns to their non-zero entries.

    It stops when A·v = s·u and Aᵀ·u = s·v hold to within tolerance · s₁.

    >>> [round(s, 12) for s in sparse_svd([{"a": 3}, {"b": 4}], ["a", "b"], k=1).s]
    [4.0]
    """
    if checks.positive("tolerance", tolerance) < ROUNDING:
        raise ArithmeticError(f"rounding keeps the SVD from reaching a residual of {tolerance}")
    place = {column: j for j, column in enumerate(columns)}
    rows = [checks.sparse(f"rows[{i}]", row) for i, row in enumerate(rows)]
    numbered = [{place[c]: x for c, x in row.items() if x and c in place} for row in rows]
    return _factorise(numbered, len(columns), k, tolerance, watch)


def _factorise(
    rows: Sequence[Entries], width: int, k: int, tolerance: float, watch: Watcher | None
) -> SVD:
    k, size = checks.integer("k", k, 1, min(len(rows), width)), _size(rows)
    a = sparse_matrix(rows, width, divisor=size)
    if a.width <= a.height:
        left, s, right = _triplets(a, k, tolerance, watch)
    else:  # Aᵀ has the same SVD with U and V exchanged, and its v are shorter.
        right, s, left = _triplets(a.transposed(), k, tolerance, watch)
    return SVD(transpose(left), [checks.number("a singular value", size * x) for x in s], right)


def _size(rows: Sequence[Entries]) -> float:
    """A power of 2 near the largest entry. Dividing by it is exact, and averts any overflow."""
    largest = max(max(map(abs, row.values()), default=0) for row in rows)
    _, exponent = math.frexp(largest)
    return 2.0 ** (exponent - 1)


def _triplets(
    a: SparseMatrix, k: int, tolerance: float, watch: Watcher | None
) -> tuple[list[list[float]], list[float], list[list[float]]]:
    """Each u, s and v, the largest s first."""
    right = _right_vectors(a, k, tolerance, watch)
    stretched = [a.times(v) for v in right]
    # Dividing A·v by a tiny s would magnify its rounding errors, and s may be 0.
    left = orthonormalise(stretched, Random(0))
    s = [abs(dot(u, s_times_u)) for u, s_times_u in zip(left, stretched)]
    order = sorted(range(k), key=s.__getitem__, reverse=True)  # Rounding can reorder ties.
    return [left[i] for i in order], [s[i] for i in order], [right[i] for i in order]


def _right_vectors(
    a: SparseMatrix, k: int, tolerance: float, watch: Watcher | None
) -> list[list[float]]:
    """Search AᵀA, which has the same v, if it is much smaller than A and accurate enough.

    With a few long documents it is both. But squaring multiplies the error of the kth vector by
    s₁/sₖ, so small singular values need A itself.
    """
    entries = sum(len(column.values) for column in a.columns)
    if a.width <= MOST_COLUMNS_TO_SQUARE and 4 * a.width**2 < entries:
        error = 10 * ROUNDING
        squares, right = zip(*strongest_directions(a.squared(), k, error, watch))
        if error * math.sqrt(squares[0]) <= tolerance * math.sqrt(squares[-1]):
            return list(right)
    return [v for _, v in strongest_directions(a, k, tolerance, watch)]
