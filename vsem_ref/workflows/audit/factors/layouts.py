"""Laying the files of U, S and Vᵀ over the matrix."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from vsem_ref.files.arrays import MAX_CELLS
from vsem_ref.files.matrices import Matrix
from vsem_ref.workflows.audit.alignment import Match, Names, aligned, sides, turned
from vsem_ref.workflows.audit.arrays import Floats, Ints, cut_down, in_words, lines_in_use

# Where the shapes leave a choice, a file is turned only if that cuts the residual so many times.
FAR_BETTER = 10


class Turns(NamedTuple):
    matrix: bool  # The factors are those of its transpose.
    u: bool
    vt: bool


class Vectors(NamedTuple):
    """The left or the right singular vectors, as columns."""

    columns: Floats
    lines: Ints  # the number in their file of each entry
    names: Names

    def error(self) -> float:
        """How far they are from being orthonormal."""
        overlaps = self.columns.T @ self.columns
        return float(np.abs(overlaps - np.eye(len(overlaps))).max())


class Factors(NamedTuple):
    """A ≈ U S Vᵀ, with the largest value first."""

    a: csr_array
    u: Vectors
    s: Floats
    v: Vectors
    order: Ints  # the place of each triplet in the files
    shape: tuple[int, int]  # of the whole matrix; `a` may lack lines that are empty throughout
    note: str

    def residuals(self) -> tuple[Floats, Floats]:
        """A·V − U·S, and Aᵀ·U − V·S."""
        u, v = self.u.columns, self.v.columns
        return self.a @ v - u * self.s, self.a.T @ u - v * self.s


def laid_out(matrix: Matrix, u: Matrix, s: Matrix, vt: Matrix) -> Factors:
    if not np.isfinite(matrix.values.data).all():
        raise ValueError("the matrix must hold finite numbers")
    values = _singular_values(s.values)
    k, shape = len(values), matrix.values.shape
    files, pairs = {}, {}
    for way in map(Turns._make, product((False, True), repeat=3)):
        a, left, right = turned(matrix, way.matrix), turned(u, way.u), turned(vt, not way.vt)
        if left.values.shape[1] == right.values.shape[1] == k <= min(shape):
            files[way] = a, left, right
            of_factors = sides("U", left)[0], sides("Vᵀ", right)[0]
            pairs[way] = list(zip(sides("the matrix", a), of_factors))
    found = [_factors(way, *files[way], values, *matches) for way, matches in aligned(pairs)]
    if not found:
        raise ValueError(
            f"for a {in_words(shape)} matrix and {k:,} singular values, U must be"
            f" {in_words((shape[0], k))} and Vᵀ {in_words((k, shape[1]))}, not"
            f" {in_words(u.values.shape)} and {in_words(vt.values.shape)}"
        )
    if len(found) == 1:
        return found[0]
    misfits = [np.linalg.norm(np.vstack(factors.residuals())) for factors in found]
    return next(f for f, x in zip(found, misfits) if not x > FAR_BETTER * min(misfits))


def _singular_values(s: coo_array) -> Floats:
    values: Floats = s.toarray().ravel() if 1 in s.shape else s.diagonal()
    if np.count_nonzero(values) != s.count_nonzero():
        raise ValueError("S must be a list of values, or a diagonal matrix")
    return values


def _factors(
    way: Turns, matrix: Matrix, u: Matrix, v: Matrix, s: Floats, rows: Match, columns: Match
) -> Factors:
    a = matrix.values
    a = coo_array((a.data, (rows.moved(a.row), columns.moved(a.col))), shape=a.shape)
    order = np.argsort(-s, kind="stable")
    left = _vectors(u, a.row, order, rows.names(matrix.rows, u.rows))
    right = _vectors(v, a.col, order, columns.names(matrix.columns, v.rows))
    said = [
        "The factors are those of the matrix's transpose." if way.matrix else "",
        "The file of U holds Uᵀ." if way.u else "",
        "The file of Vᵀ holds V." if way.vt else "",
        f"U was matched to the matrix {rows.how}, and Vᵀ {columns.how}.",
    ]
    cut = cut_down(a, left.lines, right.lines)
    return Factors(cut, left, s[order], right, order, a.shape, " ".join(filter(None, said)))


def _vectors(factor: Matrix, occupied: Ints, order: Ints, names: Names) -> Vectors:
    cells, (length, k) = factor.values, factor.values.shape
    lines = lines_in_use(length, cells.row, occupied)
    if len(lines) * k > MAX_CELLS:
        raise ValueError(f"an audit takes singular vectors of up to {MAX_CELLS:,} numbers in all")
    return Vectors(cut_down(cells, lines, np.arange(k)).toarray()[:, order], lines, names)
