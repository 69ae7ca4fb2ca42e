"""Add-k smoothing, shifted PPMI and ratios of probabilities."""

from math import inf

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import alphas, close, counts, matrices, refusals, ulps
from vsem_ref.formulas.association import add_k_ppmi, conditional, probability_ratio, shifted_ppmi

bags = st.fixed_dictionaries({key: counts.map(lambda n: n + 1) for key in "abc"})


@given(matrices(counts), st.sampled_from([0.1, 1, 3]), alphas)
def test_agreement_with_mpmath(table, k, alpha):
    assert ulps(add_k_ppmi(table, k), exact.add_k_ppmi(table, k)) <= 8
    assert ulps(add_k_ppmi(table), exact.add_k_ppmi(table, 1)) <= 8
    assert ulps(shifted_ppmi(table, k, alpha), exact.shifted_ppmi(table, k, alpha)) <= 8
    assert ulps(shifted_ppmi(table, k), exact.shifted_ppmi(table, k, 1)) <= 8


@given(matrices(counts))
def test_enough_smoothing_or_shifting_leaves_nothing(table):
    assert np.max(add_k_ppmi(table, 1e20)) < 1e-9
    assert np.max(shifted_ppmi(table, 1e11)) == 0


@given(bags, bags)
def test_ratios(first, second):
    ratio = probability_ratio(first, second, "a")
    assert ulps(ratio, exact.probability_ratio(first, second, "a")) <= 4
    assert close(ratio * probability_ratio(second, first, "a"), 1)
    assert close(sum(conditional(first, probe) for probe in "abcz"), 1)


def test_a_probe_seen_with_one_word_only():
    assert probability_ratio({"a": 1}, {"b": 1}, "a") == inf
    assert probability_ratio({"a": 1}, {"b": 1}, "b") == 0


test_refusals = refusals(
    ("k must be", add_k_ppmi, [[1]], 0),
    ("counts[0] holds a negative", add_k_ppmi, [[-1]], 2),
    ("counts must be", add_k_ppmi, 1),
    ("negatives must be", shifted_ppmi, [[1]], 0),
    ("no count above 0", conditional, {"a": 0}, "a"),
    ("row holds a negative", conditional, {"a": -1}, "a"),
    ("neither word is seen with 'z'", probability_ratio, {"a": 1}, {"a": 1}, "z"),
)
