"""Latent semantic analysis."""

from math import nan

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction import DictVectorizer

from tests.formulas.support import close, gaussians, matrices, refusals
from tests.tools.experiments import corpora as real
from vsem_ref import tfidf
from vsem_ref.formulas.lsa import Space, fold_in, latent_space, lsa, stretch


def gram(points):
    return np.dot(points, np.transpose(points))


@given(gaussians(5, 4), st.integers(1, 3), st.sampled_from([0, 0.5, 1, 2]))
def test_agreement_with_numpy_and_scikit_learn(matrix, k, power):
    u, s, _ = np.linalg.svd(matrix)
    assert close(gram(lsa(matrix, k, power)), gram(u[:, :k] * s[:k] ** power), 1e-9)
    assert close(gram(lsa(matrix, k)), gram(TruncatedSVD(k).fit_transform(matrix)), 1e-9)


@given(matrices())
def test_all_dimensions_keep_the_dot_products(matrix):
    assert close(gram(lsa(matrix, min(np.shape(matrix)))), gram(matrix), 1e-11)


@given(matrices(), st.integers(1, 5))
def test_a_training_document_folds_onto_its_own_row(matrix, k):
    bags = [dict(zip("abcde", row)) for row in matrix]
    space = latent_space(bags, k := min(k, *np.shape(matrix)))
    assert close(space.s, linalg.svdvals(matrix)[:k])
    folded = [fold_in(bag | {"unknown": 5}, space) for bag in bags]
    assert close(folded, np.multiply(space.documents, space.s), 1e-11)
    assert fold_in({"unknown": 5}, space) == [0] * k


def test_a_dimension_of_rounding_error_counts_for_nothing():
    assert stretch([[1, 1, 1]], [1e20, 1e8, 1e6], power=0) == [[1, 1, 0]]
    assert stretch([[1]], [0], power=0) == [[0]]
    space = latent_space([{"a": 1, "b": 1}] * 2, k=2)
    assert close(np.abs(fold_in({"a": 1}, space)), [0.5**0.5, 0])


def test_progress_is_reported():
    matrix, shares = np.random.default_rng(0).normal(size=(30, 30)), []
    space = latent_space([dict(enumerate(row)) for row in matrix], 2, watch=shares.append)
    assert close(space.s, linalg.svdvals(matrix)[:2]) and shares


def test_real_singular_values_are_scipys(data):
    weights = tfidf(real.xquad()[0][:80])
    expected = linalg.svdvals(DictVectorizer(sparse=False).fit_transform(weights))
    assert close(latent_space(weights, 5).s, expected[:5])


test_refusals = refusals(
    ("power must be at least 0", lsa, [[1]], 1, -0.5),
    ("power must be a finite", lsa, [[1]], 1, nan),
    ("k must be", latent_space, [{"a": 1}], 2),
    ("documents must be", latent_space, {"a": 1}, 1),
    ("documents[0] must map", latent_space, [["a"]], 1),
    ("query must map", fold_in, ["a"], Space({"a": [1]}, [1], [[1]])),
)
