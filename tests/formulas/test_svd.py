"""The SVD, judged by its defining properties."""

import json
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import linalg, stats

from tests.data import DATA
from tests.formulas import exact
from tests.formulas.support import close, matrices, refusals
from vsem_ref.formulas.svd import sparse_svd, svd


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


def blocks(random, height, width):
    copies = random.integers(2, 5)
    block = random.integers(3, size=(height // copies + 1, width // copies + 1))
    return np.kron(np.eye(copies), block)


def graded(random, height, width):
    rows, columns = (10.0 ** random.integers(-60, 0, size) for size in [(height, 1), width])
    return random.normal(size=(height, width)) * rows * columns


FAMILIES = {
    "sparse 0/1": lambda r, m, n: r.random((m, n)) < r.uniform(0.03, 0.1),
    "all ones": lambda r, m, n: np.ones((m, n)),
    "repeated blocks": blocks,
    "cycle": lambda r, m, n: np.roll(np.eye(m), 1, 0) + np.roll(np.eye(m), -1, 0),
    "low rank": lambda r, m, n: r.integers(-3, 4, (m, 3)) @ r.integers(-3, 4, (3, n)),
    "graded": graded,
}


@pytest.mark.parametrize("family", FAMILIES)
def test_structured_matrices(family):
    random = np.random.default_rng(0)
    for shape in [*random.integers(1, 41, (30, 2)), (130, 70), (60, 130)]:
        matrix = FAMILIES[family](random, *shape).astype(float)
        for k in min(matrix.shape), random.integers(min(matrix.shape)) // 2 + 1:
            judge(matrix, k, svd(matrix, k))


def test_a_matrix_on_which_eigen_fails():
    path = DATA.parent / "failing" / "eigen_bdcsvd.json"
    if not path.exists():
        pytest.skip("the matrix from Eigen's report is absent")
    matrix, k = (json.loads(path.read_bytes())[key] for key in ("matrix", "k"))
    judge(matrix, k, found := svd(matrix, k))
    assert close(found.s[0], 2 * np.cos(np.pi / 9))


SPECTRA = {
    "slow decay": np.linspace(2, 1, 120),
    "fast decay": np.logspace(0, -60, 120),
    "all tied": [1] * 120,
    "tied across the cut": [3, 2, 2, 2, 2, 2, 2, *np.linspace(1, 0, 113)],
    "each value three times": np.repeat(0.8 ** np.arange(40), 3),
    "a copy just above the rest": [1.3, 1.3, 1.29, 1.28, 1.27, *np.linspace(1, 0, 115)],
    "nearly tied": 1 - 1e-7 * np.arange(120),
    "one giant": [1e9, *np.linspace(2, 1, 119)],
    "rank 2": [2, 1] + [0] * 118,
    "zero": [0] * 120,
}


@pytest.mark.parametrize("spectrum", SPECTRA)
def test_matrices_large_enough_to_stop_early(spectrum):
    matrix = with_values(SPECTRA[spectrum], 125)
    judge(matrix, 5, svd(matrix, 5))


@pytest.mark.parametrize("least", [0.5, 1e-3, 1e-7, 0])
@pytest.mark.parametrize("tolerance", [1e-13, 1e-9])
def test_a_few_long_rows_keep_their_small_values(least, tolerance):
    matrix = with_values([1, 1, 0.7, 1.2 * least, least, least / 2], 60).T
    sparse = [dict(enumerate(row)) for row in matrix.tolist()]
    judge(matrix, 6, sparse_svd(sparse, range(60), 6, tolerance), tolerance)


@given(matrices())
def test_sparse_rows_lose_the_columns_not_asked_for(matrix):
    sparse = [{"other": 9} | {j: x for j, x in enumerate(row) if x} for row in matrix]
    judge(matrix, 1, sparse_svd(sparse, range(len(matrix[0])), 1))


@pytest.mark.parametrize("tolerance", [1e-3, 1e-6, 1e-9])
def test_a_loose_tolerance_is_met(tolerance):
    matrix = with_values(np.repeat(0.9 ** np.arange(60), 2), 120)
    sparse = [dict(enumerate(row)) for row in matrix.tolist()]
    judge(matrix, 6, sparse_svd(sparse, range(120), 6, tolerance), tolerance)


@pytest.mark.parametrize("shape", [(200, 45), (45, 200), (60, 50), (50, 60)])
def test_every_shape_stops_early_and_reports_its_progress(shape):
    matrix, shares = np.random.default_rng(0).random(shape), []
    sparse = [dict(enumerate(row)) for row in matrix.tolist()]
    judge(matrix, 1, sparse_svd(sparse, range(shape[1]), 1, watch=shares.append))
    assert 0 < len(shares) < min(shape)


def test_the_vectors_of_a_zero_value_are_the_same_each_time():
    matrix = [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert svd(matrix, 3) == svd(matrix, 3)


def test_it_raises_rather_than_stop_short():
    with pytest.raises(ArithmeticError, match="reaching a residual of 1e-20"):
        sparse_svd([{"a": 1}], ["a"], 1, tolerance=1e-20)


test_refusals = refusals(
    *[("k must be an integer from 1 to 1", svd, [[1, 2]], bad) for bad in (0, 2, 1.0)],
    ("matrix is empty", svd, [], 1),
    ("matrix[0][0]", svd, [[nan]], 1),
    ("a singular value must be a finite", svd, [[1.5e308, 1.5e308]], 1),
    ("tolerance must be", sparse_svd, [{"a": 1}], ["a"], 1, 0),
    ("rows[0]", sparse_svd, [{"a": inf}], ["a"], 1),
)
