"""Gram–Schmidt and Jacobi's rotations."""

from random import Random

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import linalg, stats

from tests.formulas.support import close, matrices, rows, vectors
from vsem_ref.formulas.orthogonal import orthonormalise, principal_axes, random_vector


def test_a_random_vector_is_uniform_around_zero():
    assert stats.kstest(random_vector(5000, Random(0)), "uniform", (-0.5, 1)).pvalue > 0.01


@given(rows(1, 4, vectors(4)))
@example([[1, 1, 1, 1], [1, 1, 1, 1 + 1e-12], [0, 0, 0, 0], [2, 2, 2, 2]])
def test_orthonormalise_keeps_each_leading_span(given_rows):
    q = np.array(orthonormalise(given_rows, Random(0)))
    assert close(q @ q.T, np.eye(len(given_rows)), 1e-14)
    assert close(np.tril(given_rows @ q.T) @ q, given_rows)


@given(matrices(), st.sampled_from([1e-200, 1, 1e200]))
def test_principal_axes_are_a_rotation_to_right_angles(matrix, size):
    a, axes = np.array(matrix), np.divide(principal_axes(np.multiply(matrix, size).tolist()), size)
    squares = np.pad(linalg.svdvals(a), (0, len(a)))[: len(a)] ** 2
    assert close(axes @ axes.T, np.diag(squares), 1e-11)
    assert close(axes.T @ axes, a.T @ a, 1e-11)
