"""The first rung of the SVD: what it finds, and where it fails."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formulas.support import close, gaussians, refusals
from tests.formulas.test_svd import judge, with_values
from vsem_ref.formulas.power_iteration import power_svd
from vsem_ref.formulas.svd import power_step, svd

spectra = st.lists(st.sampled_from([9, 5, 3, 1, 0.01]), min_size=2, max_size=4)


@given(spectra, st.integers(1, 4), st.sampled_from([1e-200, 1, 1e200]))
def test_values_that_are_far_apart_or_equal_are_found(values, k, size):
    tall, k = with_values(values, 5) * size, min(k, len(values))
    for matrix in tall, tall.T:
        u, s, vt = power_svd(matrix, k)
        in_order = sorted(s, reverse=True)  # Rounding may put equal values in either order.
        assert close(np.divide(s, in_order), [1] * k)
        judge(matrix, k, (u, in_order, vt))


@given(gaussians(4, 3), gaussians(3))
def test_a_step_is_a_product_with_the_square(matrix, v):
    expected = np.transpose(matrix) @ np.dot(matrix, v)
    assert close(power_step(matrix, v), expected / np.linalg.norm(expected))


def test_close_values_are_too_slow_for_it_and_not_for_the_next_rung():
    with pytest.raises(ArithmeticError, match="still turns after 1000 steps"):
        power_svd([[1, 0], [0, 0.99]], 1, steps=1000)
    assert close(power_svd([[1, 0], [0, 0.99]], 2).s, [1, 0.99])
    with pytest.raises(ArithmeticError, match="too close"):
        power_svd([[1, 0], [0, 0.9999]], 1)
    assert close(svd([[1, 0], [0, 0.9999]], 2).s, [1, 0.9999])


test_refusals = refusals(
    ("k is 2, but the matrix has rank 1", power_svd, [[1, 2], [2, 4]], 2),
    ("k is 1, but the matrix has rank 0", power_svd, [[0]], 1),
    ("k must be", power_svd, [[1, 2]], 2),
    ("steps must be an integer of at least 1", power_svd, [[1]], 1, 0),
)
