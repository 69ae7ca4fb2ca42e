"""The iterates that Lanczos's method keeps, and when it stops."""

from itertools import islice
from random import Random

import numpy as np
from hypothesis import given
from scipy import linalg

from tests.formulas.support import close, gaussians, matrices
from vsem_ref.formulas.lanczos import iterates, strongest_directions
from vsem_ref.formulas.sparse import sparse_matrix


def stored(matrix):
    return sparse_matrix(
        [dict(enumerate(row)) for row in np.array(matrix).tolist()], len(matrix[0])
    )


@given(matrices())
def test_from_the_basis_the_matrix_has_two_bands(matrix):
    basis, alphas, betas = map(np.array, zip(*iterates(stored(matrix), [], Random(0))))
    seen, b = matrix @ basis.T, np.diag(alphas) + np.diag(betas[:-1], 1)
    assert close([basis @ basis.T, seen.T @ seen], [np.eye(len(b)), b.T @ b])


@given(gaussians(6, 5))
def test_the_basis_spans_the_power_iterates(matrix):
    basis = np.array([step.v for step in islice(iterates(stored(matrix), [], Random(0)), 3)])
    square = np.transpose(matrix) @ matrix
    third = square @ square @ basis[0]
    assert close(basis @ third @ basis, third, 1e-10)


def test_it_stops_sooner_for_a_loose_tolerance_and_reports_each_step():
    values, loose, tight = 0.95 ** np.arange(300), [], []
    for tolerance, shares in (1e-3, loose), (1e-13, tight):
        found = strongest_directions(
            stored(linalg.block_diag(*values)), 3, tolerance, shares.append
        )
        assert close([s for s, _ in found], values[:3], tolerance)
        assert shares == sorted(shares) and 0 < shares[0] < shares[-1] <= 1
    assert len(loose) < len(tight) < 100


def test_a_second_copy_of_a_value_takes_the_last_place():
    values = [3, 2, 2, 1, *(0.5 * 0.95 ** np.arange(100))]
    found = strongest_directions(stored(linalg.block_diag(*values)), 3, 1e-3)
    assert close([s for s, _ in found], [3, 2, 2], 1e-3)
