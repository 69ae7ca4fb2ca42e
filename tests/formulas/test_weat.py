"""The Word Embedding Association Test."""

import numpy as np
from hypothesis import given
from scipy import stats

from tests.formulas import exact
from tests.formulas.support import close, gaussians, refusals, ulps
from vsem_ref.formulas.weat import associations, weat, weat_p_value

AXES = [[1, 0]], [[0, 1]]


@given(gaussians(3, 3), gaussians(2, 3), gaussians(4, 3))
def test_agreement_with_mpmath_and_the_symmetries(x, y, attributes):
    a, b = attributes[:1], attributes[1:]
    assert ulps(associations(x, a, b), exact.associations(x, a, b)) <= 4
    assert close(
        [weat(x, y, a, b), weat(x, y, a, b, 0)], [exact.weat(x, y, a, b, n) for n in (1, 0)]
    )
    assert close([weat(y, x, a, b), weat(x, y, b, a)], [-weat(x, y, a, b)] * 2)
    assert abs(weat(x[1:], y, a, b, ddof=0)) <= 2


@given(gaussians(9, 3))
def test_the_p_value_is_scipys(found):
    x, y, a, b = found[:3], found[3:7], found[7:8], found[8:]
    samples = [[float(s) for s in exact.associations(side, a, b)] for side in (x, y)]
    peer = stats.permutation_test(samples, lambda p, q: sum(p) - sum(q), alternative="greater")
    assert close([weat_p_value(x, y, a, b), weat_p_value(x, y, a, b, draws=35)], [peer.pvalue] * 2)


def test_sampled_p_values():
    x, y = np.random.default_rng(0).normal(size=(2, 8, 2))
    sampled = weat_p_value(x, y, *AXES, draws=4000)
    assert close(sampled, weat_p_value(x, y, *AXES), 0.03)
    assert sampled == weat_p_value(x, y, *AXES, 4000, 0) != weat_p_value(x, y, *AXES, 4000, 1)
    assert weat_p_value([[1, 0]] * 12, [[0, 1]] * 12, *AXES, draws=9) == 0.1
    assert weat_p_value([[1, 0]] * 5, [[0, 1]] * 150, *AXES) == 1 / 100_001


def test_ties_within_rounding_count():
    assert weat_p_value([[1, 1 - 1e-14]], [[1, 1]], *AXES, draws=1) == 1


test_refusals = refusals(
    ("a is empty", weat, [[1]], [[1]], [], [[1]]),
    ("b[0] has length", weat, [[1]], [[1]], [[1]], [[1, 2]]),
    ("the targets[0] has length", weat, [[1]], [[1]], *AXES),
    ("same association", weat, [[1, 2]], [[1, 2]], *AXES),
    *[("ddof must be", weat, *AXES, *AXES, bad) for bad in (-1, 2)],
    ("draws must be", weat_p_value, *AXES, *AXES, 0),
    ("seed must be", weat_p_value, *AXES, *AXES, 1, -1),
)
