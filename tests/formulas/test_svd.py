"""The SVD, judged by its defining properties."""

from math import inf, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import linalg, special, stats

from tests.formulas import exact
from tests.formulas.support import close, matrices, refusals
from vsem_ref.formulas.svd import _sharpen, block_power, sparse_svd, svd


def judge(matrix, k, factors, tolerance=1e-12):
    a, (u, s, vt) = np.array(matrix), map(np.array, factors)
    values = linalg.svdvals(a)
    size = values[0] or 1
    assert close(s / size, values[:k] / size, tolerance)
    assert list(s) == sorted(s, reverse=True) and s[-1] >= 0
    assert close([u.T @ u, vt @ vt.T], [np.eye(k)] * 2)
    assert close([a @ vt.T / size, u.T @ a / size], [u * s / size, (vt.T * s).T / size], tolerance)
    left_over = np.linalg.norm((a - u * s @ vt) / size)
    assert close(left_over, np.linalg.norm(values[k:] / size), tolerance)  # Eckart–Young


def with_values(values, height):
    left, right = (stats.ortho_group.rvs(n, random_state=n) for n in (height, len(values)))
    return left[:, : len(values)] * values @ right


@settings(max_examples=150)
@given(matrices(), st.integers(1, 5), st.sampled_from([1e-200, 1.0, 1e200]))
def test_small_matrices(matrix, k, size):
    matrix = np.multiply(matrix, size)
    k = min(k, *matrix.shape)
    judge(matrix, k, svd(matrix, k))


def test_every_binary_3_by_3_matrix():
    for bits in range(512):
        matrix = np.reshape([bits >> i & 1 for i in range(9)], (3, 3))
        judge(matrix, 3, svd(matrix, 3))


@settings(max_examples=15)
@given(matrices())
def test_agreement_with_mpmath(matrix):
    expected = exact.singular_values(matrix)
    assert close(svd(matrix, len(expected)).s, expected, 1e-13)


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(np.linspace(2, 1, 36), id="slow decay"),
        pytest.param(np.logspace(0, -30, 36), id="fast decay"),
        pytest.param([1] * 36, id="all tied"),
        pytest.param([3, 2, 2, 2, 2, *np.linspace(1, 0, 31)], id="tied across the cut"),
        pytest.param(1 - 1e-7 * np.arange(36), id="nearly tied"),
        pytest.param([1e4, *np.linspace(2, 1, 35)], id="one giant"),
        pytest.param([2, 1] + [0] * 34, id="rank 2"),
        pytest.param([0] * 36, id="zero"),
    ],
)
def test_matrices_larger_than_the_block(values):
    tall = with_values(values, 40)
    for matrix in tall, tall.T:
        judge(matrix, 3, svd(matrix, 3))


def test_more_values_than_spare_vectors():
    matrix = with_values(np.linspace(2, 1, 20), 21)
    judge(matrix, 18, svd(matrix, 18))


@given(matrices())
def test_sparse_rows_lose_the_columns_not_asked_for(matrix):
    sparse = [{"other": 9} | {j: x for j, x in enumerate(row) if x} for row in matrix]
    judge(matrix, 1, sparse_svd(sparse, range(len(matrix[0])), 1))


def test_a_loose_tolerance_is_met_no_later():
    matrix, loose, tight = with_values(np.linspace(2, 1, 60), 60), [], []
    sparse = [dict(enumerate(row)) for row in matrix.tolist()]
    judge(matrix, 2, sparse_svd(sparse, range(60), 2, 1e-3, loose.append), 1e-3)
    judge(matrix, 2, sparse_svd(sparse, range(60), 2, watch=tight.append))
    assert len(loose) <= len(tight) > 0 and all(0 <= share <= 1 for share in loose + tight)


def test_progress_is_the_share_of_the_digits_that_are_right():
    a, shares = with_values([50, *np.linspace(20, 10, 29)], 40), []
    products = (lambda v: list(a @ v), lambda u: list(u @ a))
    block_power(*products, a.shape, 2, 1e-10, shares.append)
    residual = 1e-10 ** shares[0]  # after one round, over s₁
    judge(a, 2, block_power(*products, a.shape, 2, 1.01 * residual, rounds=1), 1.01 * residual)
    with pytest.raises(ArithmeticError):
        block_power(*products, a.shape, 2, 0.99 * residual, rounds=1)


def test_a_few_long_rows_need_one_round():
    wide = with_values(np.linspace(2, 1, 24), 40).T * (np.arange(40) != np.c_[:24])
    for matrix in wide, wide.T:
        sparse, shares = [dict(enumerate(row)) for row in matrix.tolist()], []
        judge(matrix, 2, sparse_svd(sparse, range(matrix.shape[1]), 2, watch=shares.append))
        assert not shares


def test_sharpening_is_scipys_chebyshev_polynomial():
    values = np.array([5, 4, 3, 2])
    times = lambda v: list(values * v)  # noqa: E731
    expected = special.eval_chebyt(4, 2 * values**2 / 3**2 - 1)
    assert close(_sharpen([1, 1, 1, 1], times, times, [5, 4, 3], degree=4), expected)


def test_it_raises_rather_than_stop_short():
    a = with_values(np.linspace(2, 1, 60), 60)
    with pytest.raises(ArithmeticError, match="did not reach a residual of 1e-13 in 1 rounds"):
        block_power(lambda v: list(a @ v), lambda u: list(u @ a), a.shape, 2, rounds=1)


test_refusals = refusals(
    *[("k must be an integer from 1 to 1", svd, [[1, 2]], bad) for bad in (0, 2, 1.0)],
    ("matrix is empty", svd, [], 1),
    ("matrix[0][0]", svd, [[nan]], 1),
    ("rows[0]", sparse_svd, [{"a": inf}], ["a"], 1),
)
