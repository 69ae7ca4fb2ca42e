"""The products of a sparse matrix."""

import numpy as np
from hypothesis import given

from tests.formulas.support import close, rows, vectors
from vsem_ref.formulas.sparse import sparse_matrix


@given(rows(4, 4, vectors(3)), vectors(3), vectors(4))
def test_the_products_are_numpys(matrix, v, u):
    sparse = [{j: x for j, x in enumerate(row) if x} for row in matrix]
    a, dense = sparse_matrix(sparse, 3, divisor=8), np.divide(matrix, 8)
    assert (a.height, a.width) == dense.shape
    assert close([a.times(v), a.transposed().times(u)], [dense @ v, u @ dense])
    assert close(a.squared().times(v), dense.T @ dense @ v)
