"""The SVD of a matrix with two bands."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import linalg

from tests.formulas.support import close, numbers, vectors
from vsem_ref.formulas.bidiagonal import diagonalise

entries = numbers | st.sampled_from([0, 1, 1e-8, 1e-15, 2e-16, 1e-200])
bands = st.integers(1, 8).flatmap(lambda n: st.tuples(vectors(n, entries), vectors(n - 1, entries)))


@settings(max_examples=200)
@given(bands)
@example(([0, 1, 0, 2, 3], [1, 1, 1, 1]))
@example(([1, 1], [2e-16]))  # No shift can tell these two values apart.
def test_the_values_are_scipys_and_the_vectors_are_theirs(both):
    b, found = np.diag(both[0]) + np.diag(both[1], 1), diagonalise(*both)
    size, v = np.abs(b).max() or 1, np.array([found.vector(i) for i in range(len(b))])
    values = np.divide(found.values, size)
    assert close(sorted(values, reverse=True), linalg.svdvals(b / size), 1e-14)
    stretched = b / size @ v.T
    assert close([v @ v.T, stretched.T @ stretched], [np.eye(len(b)), np.diag(values**2)], 1e-13)
    assert close(found.last_entries(), v[:, -1], 1e-14)
