"""Finding, measuring and removing a bias direction."""

from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from tests.formulas import exact
from tests.formulas.support import close, directions, embeddings, gaussians, refusals, rows, ulps
from tests.tools.experiments import corpora as real
from tests.tools.experiments.bias import accuracy_of, extremes, gender, halves
from vsem_ref.formulas.bias import (
    bias_direction,
    debias,
    direct_bias,
    equalise,
    neutralise,
    probe,
    relative_norm_distance,
    supervised_probe,
)


@given(gaussians(4, 2, 3))
def test_the_direction_is_scikit_learns_first_component(pairs):
    units = np.array([normalize(pair) for pair in pairs])
    expected = PCA(1).fit(np.vstack(units - units.mean(1, keepdims=True))).components_[0]
    expected *= np.sign(np.sum((units[:, 0] - units[:, 1]) @ expected))
    assert close(bias_direction(pairs), expected, 1e-9)
    assert close(bias_direction([pair[::-1] for pair in pairs]), -expected, 1e-9)


@given(gaussians(4, 4))
def test_a_neutral_word_is_equally_far_from_an_equalised_pair(found):
    w, a, b, g = found
    neutral, pair = neutralise(w, g), equalise(a, b, g)
    assert close([neutral, pair], [exact.neutralise(w, g), exact.equalise(a, b, g)], 1e-14)
    assert close([np.dot(neutral, g), *np.linalg.norm([neutral, *pair], axis=1)], [0, 1, 1, 1])
    assert close(*np.dot(pair, neutral))
    assert close([neutralise(neutral, g), equalise(*pair, g)], [neutral, pair])
    assert close(equalise(b, a, np.negative(g)), pair[::-1])


def test_the_awkward_angles():
    assert close(bias_direction([[[1e-9, 1], [0, 1]]]), [1, 0])
    assert abs(np.sum(neutralise([1, 1, 1 + 1e-13], [1, 1, 1]))) < 1e-15
    assert close(equalise([3, 4], [3, 4], [1, 0]), [[0.6, 0.8], [-0.6, 0.8]])
    assert close(equalise([1e-9, 1], [0, 1], [1, 0])[0][0] * 1e9, 0.5**0.5)


@given(embeddings(), directions())
def test_debias_treats_each_kind_of_word(space, g):
    expected = {word: exact.neutralise(v, g) for word, v in space.items()} | {"zero": [0, 0, 0]}
    space["zero"] = [0, 0, 0]
    assert close(debias(space, g), expected)
    expected["w0"] = exact.unit(space["w0"])
    expected["w1"], expected["w2"] = exact.equalise(space["w1"], space["w2"], g)
    assert close(debias(space, g, ["w0"], [("w1", "w2")]), expected)


def test_a_pair_may_lie_along_the_direction():
    space = {"she": [1, 0], "he": [-1, 0]}
    assert debias(space, [1, 0], pairs=[("she", "he")]) == space


@given(rows(), directions(), st.sampled_from([1, 2]))
def test_direct_bias_agrees_with_mpmath(found, g, strictness):
    assert ulps(direct_bias(found, g, strictness), exact.direct_bias(found, g, strictness)) <= 4
    assert 0 <= direct_bias(found, g, 2) <= direct_bias(found, g, 1) == direct_bias(found, g) <= 1


@given(rows(), rows(), rows())
def test_relative_norm_distance_agrees_with_mpmath(found, first, second):
    ours = relative_norm_distance(found, first, second)
    assert close(ours, exact.relative_norm_distance(found, first, second), 1e-14)
    assert relative_norm_distance(found, second, first) == -ours


@pytest.mark.parametrize("seed", range(6))
def test_the_probe_finds_scikit_learns_clusters(seed):
    points = np.random.default_rng(seed).normal(size=(40, 3)) + np.repeat(
        [[1.2, 0, 2], [-1.2, 0, 2]], 20, 0
    )
    labels = KMeans(2, n_init=50, random_state=0).fit_predict(normalize(points))
    assert probe(points, labels) == probe(points, 1 - labels, seed=1) == 1
    labels[:10] ^= 1
    assert probe(points, labels) == probe(points, 1 - labels) == 0.75


def test_the_probes_seed_is_0_unless_given():
    clouds, labels = np.random.default_rng(0).normal(size=(4, 30, 20)), [0] * 15 + [1] * 15
    unseeded, zero, one = ([probe(x, labels, *seed) for x in clouds] for seed in ([], [0], [1]))
    assert unseeded == zero != one


def test_the_probe_on_the_fewest_points():
    assert probe([[1, 0], [0, 1]], [True, False]) == 1
    assert probe([[1, 0], [2, 0]], [True, False]) == 0.5


@pytest.mark.parametrize("seed", range(4))
def test_the_supervised_probe_is_scikit_learns_regression_on_a_gaussian_kernel(seed):
    points = np.random.default_rng(seed).normal(size=(160, 3))
    train, known, test, truth = halves(points, points[:, 0] * points[:, 1] > 0)
    seen, unseen = (rbf_kernel(normalize(x), normalize(train), gamma=2) for x in (train, test))
    expected = LogisticRegression(tol=1e-8).fit(seen, known).score(unseen, truth)
    assert supervised_probe(train, known, test, truth) == expected > 0.8  # which no plane reaches
    assert close(supervised_probe(train, known, test, ~truth), 1 - expected)


def test_the_supervised_probe_finds_what_an_svm_does_in_debiased_words(data):
    g, specific, _ = gender()
    words, labels = extremes(g, specific)
    split = halves([neutralise(real.glove()[word], g) for word in words], labels)
    theirs = accuracy_of(SVC(), *split)
    standard_error = (theirs * (1 - theirs) / len(split[3])) ** 0.5
    assert theirs > 0.9 and abs(supervised_probe(*split) - theirs) < standard_error


def test_debiasing_takes_the_professions_direct_bias_to_zero(data):
    g, _, jobs = gender()
    space = {job: real.glove()[job] for job in jobs}
    expected = np.abs(normalize(list(space.values())) @ g).mean()
    assert close(direct_bias(list(space.values()), g), expected) and expected > 0.1
    assert direct_bias(list(debias(space, g).values()), g) < 1e-16


test_refusals = refusals(
    ("pairs must be a list", bias_direction, None),
    ("pairs is empty", bias_direction, []),
    ("pairs[0][0][0]", bias_direction, [[[nan], [1]]]),
    ("must hold two vectors", bias_direction, [[[1], [2], [3]]]),
    ("same direction", bias_direction, [[[0.1, 0.2, 0.3], [1, 2, 3]], [[1, 1, 1], [7, 7, 7]]]),
    ("lies along the direction", neutralise, [1, 2, 3], [0.1, 0.2, 0.3]),
    ("zero vector", neutralise, [1, 2], [0, 0]),
    ("vector and direction[1] has length", neutralise, [1, 2], [1]),
    ("a, b and direction[2] has length", equalise, [1], [1], [1, 2]),
    ("'z' has no vector", debias, {"a": [1, 1]}, [1, 0], [], [("a", "z")]),
    ("strictness must be", direct_bias, [[1]], [1], 0),
    ("direction[0]", direct_bias, [[1]], [nan]),
    ("vectors[0] has length", direct_bias, [[1]], [1, 2]),
    ("vectors is empty", relative_norm_distance, [], [[1]], [[1]]),
    ("first[0] has length", relative_norm_distance, [[1]], [[1, 2]], [[1]]),
    ("second[0] has length", relative_norm_distance, [[1]], [[1]], [[1, 2]]),
    ("at least two vectors", probe, [[1]], [True]),
    ("labels has length", probe, [[1], [2]], [True]),
    ("labels[0]", probe, [[1], [2]], ["f", "m"]),
    ("seed must be", probe, [[1], [2]], [0, 1], 0.5),
    ("train is empty", supervised_probe, [], [], [[1]], [0]),
    ("test[0] has length", supervised_probe, [[1], [-1]], [0, 1], [[1, 2]], [0]),
    ("train_labels has length", supervised_probe, [[1], [-1]], [0], [[1]], [0]),
    ("test_labels must be 0 or 1", supervised_probe, [[1], [-1]], [0, 1], [[1]], [2]),
    ("both 0 and 1", supervised_probe, [[1], [-1]], [1, 1], [[1]], [0]),
)
