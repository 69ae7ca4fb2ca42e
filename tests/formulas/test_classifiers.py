"""Naive Bayes and logistic regression."""

import math
from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special
from sklearn.linear_model import LogisticRegression

from tests.formulas import exact
from tests.formulas.support import (
    close,
    corpora,
    documents,
    gaussians,
    refusals,
    rows,
    slopes,
    ulps,
    vectors,
)
from tests.tools.experiments import corpora as real
from tests.tools.experiments.accuracy import sklearn_bayes
from vsem_ref.formulas.classifiers import (
    bayes_scorer,
    logistic,
    logistic_gradient,
    logistic_regression,
    naive_bayes,
)

classes = vectors(6, st.integers(0, 1))


@given(
    corpora.filter(any), vectors(6, st.sampled_from("xyz")), documents, st.sampled_from([0.1, 2])
)
def test_naive_bayes_agrees_with_scikit_learn_and_mpmath(corpus, labels, query, k):
    args = corpus, labels[: len(corpus)], query
    assert close(naive_bayes(*args, k), sklearn_bayes(*args, k))
    assert ulps(naive_bayes(*args), exact.naive_bayes(*args, 1)) <= 4
    assert naive_bayes(*args) == bayes_scorer(*args[:2])([*query[::-1], "unknown"])


def test_without_words_the_priors_decide():
    assert naive_bayes([[], []], ["x", "y"], ["a"]) == dict.fromkeys("xy", math.log(0.5))


@given(rows(6, 6), classes, vectors(4))
def test_the_gradient_is_that_of_the_cross_entropy(features, labels, weights):
    def loss(w):
        scores = features @ w[:-1] + w[-1]
        return np.sum(np.logaddexp(0, scores) - labels * scores)

    ours = logistic_gradient(features, labels, weights)
    assert close(ours, slopes(loss, weights), 1e-6)
    assert close(ours, exact.logistic_gradient(features, labels, weights), 1e-13)
    assert close(logistic(weights, features[0]), special.expit(np.dot(weights, [*features[0], 1])))


@given(
    gaussians(6, 3),
    classes.filter(lambda y: len(set(y)) == 2),
    st.sampled_from([0.1, 1, 5]),
    st.sampled_from([1, 30]),
)
def test_regression_agrees_with_scikit_learn(features, labels, penalty, size):
    features = np.multiply(features, size)
    peer = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-12).fit(
        features, labels
    )
    ours = logistic_regression(features, labels, penalty, tolerance=1e-9)
    assert close(ours, [*peer.coef_[0], *peer.intercept_], 1e-4)


def test_the_defaults_are_scikit_learns():
    features, labels = [[0], [1], [3]], [0, 1, 1]
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(features, labels)
    assert close(logistic_regression(features, labels), [*peer.coef_[0], *peer.intercept_], 1e-6)


def test_regression_stays_at_zero_if_the_mean_gradient_is_within_the_tolerance():
    assert logistic_regression([[1], [1]], [0, 1]) == [0, 0]
    assert logistic_regression([[-1], [1]], [0, 1], tolerance=0.5) == [0, 0]  # ‖(−1, 0)‖ / 2
    assert logistic_regression([[-1], [1]], [0, 1], tolerance=0.49)[0] > 0


def test_regression_raises_rather_than_stop_short():
    with pytest.raises(ArithmeticError, match="did not converge"):
        logistic_regression([[1e30], [3e30], [2e30]], [0, 1, 0])


def test_movie_reviews(data):
    train, test = real.reviews()
    score = bayes_scorer([tokens for tokens, _ in train], [str(label) for _, label in train])
    right = [max(s := score(tokens), key=s.get) == str(label) for tokens, label in test]
    assert (len(train), sum(right), len(right)) == (8457, 1666, 2111)


test_refusals = refusals(
    ("documents[0] must be", naive_bayes, ["a"], ["x"], []),
    ("labels holds a token", naive_bayes, [["a"]], [1], []),
    ("at least one document", naive_bayes, [], [], []),
    ("one label for each", naive_bayes, [["a"]], ["x", "y"], []),
    ("query must be", naive_bayes, [["a"]], ["x"], "a"),
    ("k must be", naive_bayes, [["a"]], ["x"], [], 0),
    ("weights has length 1, but 2", logistic, [1], [1]),
    ("features[0]", logistic, [1, 1], [nan]),
    ("weights has length 1, but 2", logistic_gradient, [[1]], [1], [1]),
    ("labels must be 0 or 1", logistic_gradient, [[1]], [-1], [1, 1]),
    ("labels has length", logistic_gradient, [[1]], [1, 0], [1, 1]),
    ("features is empty", logistic_regression, [], []),
    ("both 0 and 1", logistic_regression, [[1], [2]], [1, 1]),
    ("penalty must be", logistic_regression, [[1], [2]], [0, 1], 0),
    ("tolerance must be", logistic_regression, [[1], [2]], [0, 1], 1, 0),
)
