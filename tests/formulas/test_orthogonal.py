"""Gram–Schmidt."""

from random import Random

import numpy as np
from hypothesis import example, given
from scipy import stats

from tests.formulas.support import close, refusals, rows, vectors
from vsem_ref.formulas.orthogonal import orthonormalise, random_vector


def test_a_random_vector_is_uniform_around_zero():
    assert stats.kstest(random_vector(5000, Random(0)), "uniform", (-0.5, 1)).pvalue > 0.01


@given(rows(1, 4, vectors(4)))
@example([[1, 1, 1, 1], [1, 1, 1, 1 + 1e-12], [0, 0, 0, 0], [2, 2, 2, 2]])
def test_orthonormalise_keeps_each_leading_span(given_rows):
    q = np.array(orthonormalise(given_rows, Random(0)))
    assert close(q @ q.T, np.eye(len(given_rows)), 1e-14)
    assert close(np.tril(given_rows @ q.T) @ q, given_rows)


def test_copies_of_one_vector_are_completed_to_a_basis():
    q = np.array(orthonormalise([[1] * 130] * 20, Random(0)))  # Its rounding errors are copies too.
    assert close(q @ q.T, np.eye(20), 1e-14)


test_refusals = refusals(("no more than 1 vectors", orthonormalise, [[1], [2]], Random(0)))
