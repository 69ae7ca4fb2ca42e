"""The pieces of skip-gram with negative sampling."""

import math
from collections import Counter
from math import nan
from random import Random

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import special, stats

from tests.formulas import exact
from tests.formulas.support import (
    close,
    counts,
    documents,
    numbers,
    refusals,
    rows,
    slopes,
    ulps,
    vectors,
)
from vsem_ref import cooccurrence
from vsem_ref.formulas.sgns import (
    Weights,
    errors,
    noise_distribution,
    noise_sampler,
    pairs,
    sgns_loss,
    sgns_step,
    sgns_update,
    sigmoid,
    surprise,
)

steps = st.tuples(
    rows(2, 2),
    rows(3, 3),
    st.integers(0, 1),
    st.integers(0, 2),
    st.lists(st.integers(0, 2), max_size=4),
)


def objective(inputs, outputs, target, positive, negatives):
    return sgns_loss(inputs[target], outputs[positive], [outputs[row] for row in negatives])


@given(documents, st.integers(1, 4))
def test_the_pairs_are_what_cooccurrence_counts(sentence, window):
    table = cooccurrence([sentence], window)
    assert Counter(pairs(sentence, window)) == {
        (w, c): table[w][c] for w in table for c in table[w]
    }


@given(vectors(4, counts).filter(any))
def test_the_noise_distribution(found):
    assert ulps(noise_distribution(found), exact.noise_distribution(found, 0.75)) <= 4


def test_the_sampler_follows_it():
    drawn = Counter(noise_sampler([0, 16, 1, 0, 9, 0], 0.5, Random(0))(8000))
    assert set(drawn) == {1, 2, 4}
    assert stats.chisquare([drawn[1], drawn[2], drawn[4]], [4000, 1000, 3000]).pvalue > 0.01


@given(numbers | st.floats(-1000, 1000))
@example(40.0)
def test_the_sigmoid_is_accurate_in_its_tails(x):
    for ours, expected in [
        (sigmoid(x), exact.sigmoid(x)),
        (sigmoid(x), special.expit(x)),
        (surprise(x), exact.surprise(x)),
        (errors([x])[0], -exact.sigmoid(-x)),
    ]:
        assert math.isclose(ours, expected, rel_tol=1e-15, abs_tol=1e-300)


@given(steps, st.sampled_from([0.025, 1]))
def test_loss_and_step_agree_with_mpmath(step, rate):
    inputs, outputs, target, positive, negatives = step
    expected = exact.sgns_loss(inputs[target], outputs[positive], [outputs[i] for i in negatives])
    assert close(objective(*step), expected, 1e-14)
    assert close(sgns_step(*step, rate), exact.sgns_step(*step, rate), 1e-13)


@given(steps)
def test_a_step_follows_the_gradient_and_a_small_one_lowers_the_loss(step):
    inputs, outputs, *chosen = step
    after = sgns_step(*step, rate=1)
    assert close(
        np.subtract(inputs, after.inputs),
        slopes(lambda m: objective(m, outputs, *chosen), inputs),
        1e-6,
    )
    assert close(
        np.subtract(outputs, after.outputs),
        slopes(lambda m: objective(inputs, m, *chosen), outputs),
        1e-6,
    )
    assert 0 < objective(*sgns_step(*step, rate=1e-4), *chosen) <= objective(*step) + 1e-13


def test_a_step_can_push_the_positive_pair_apart():
    (w,), (c, _) = sgns_step([[1]], [[1], [3]], target=0, positive=0, negatives=[1], rate=0.1)
    assert w[0] * c[0] < 1


def test_an_update_returns_the_scores_before_it():
    assert sgns_update(Weights([[2]], [[3], [5]]), 0, [1, 0, 1], rate=1) == [10, 6, 10]


test_refusals = refusals(
    ("window must be", list, pairs(["a"], 0)),
    ("sentence must be", list, pairs("ab", 1)),
    ("target[0]", sgns_loss, [nan], [1], []),
    ("positive has length", sgns_loss, [1], [1, 2], []),
    ("negatives[0] has length", sgns_loss, [1], [1], [[1, 2]]),
    ("inputs is empty", sgns_step, [], [[1]], 0, 0, [], 1),
    ("outputs[0] has length", sgns_step, [[1]], [[1, 2]], 0, 0, [], 1),
    *[("target must be", sgns_step, [[1]], [[1], [1]], bad, 0, [], 1) for bad in (-1, 1)],
    *[("positive must be", sgns_step, [[1], [1]], [[1]], 0, bad, [], 1) for bad in (-1, 1)],
    ("negatives[0] must be", sgns_step, [[1], [1]], [[1]], 0, 0, [1], 1),
    ("rate must be", sgns_step, [[1]], [[1]], 0, 0, [], 0),
)
