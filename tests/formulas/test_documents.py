"""Vectors for whole documents."""

from math import nan

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import close, documents, gaussians, refusals, ulps, vectors
from vsem_ref.formulas.documents import (
    document_mean,
    document_sum,
    document_tfidf,
    mean_pool,
    weighted_sum,
)

spaces = st.fixed_dictionaries({word: vectors() for word in "abcd"})


@given(documents, documents, spaces)
def test_sums_add_up_in_any_order(first, second, space):
    expected = sum((np.array(space[w]) for w in first + second if w in space), np.zeros(3))
    assert close(np.add(document_sum(first, space), document_sum(second, space)), expected)
    assert document_sum(first + second, space) == document_sum(second + first, space)


@given(documents, spaces)
def test_the_mean_agrees_with_mpmath(tokens, space):
    expected = exact.document_mean(tokens, space) or [0, 0, 0]
    assert ulps(document_mean(tokens, space), expected) <= 4


@given(documents, spaces, vectors())
def test_tfidf_weights(tokens, space, idfs):
    weights = np.log10([tokens.count(word) + 1 for word in "abe"]) * idfs
    expected = weights[:2] @ [space["a"], space["b"]]
    assert close(document_tfidf(tokens, space, dict(zip("abe", idfs))), expected)


@given(gaussians(2, 5, 3), vectors(2, vectors(5, st.integers(0, 1)).filter(any)))
def test_mean_pool_agrees_with_mpmath_whatever_the_padding_or_the_rest_of_the_batch(batch, mask):
    pooled = mean_pool(batch, mask)
    assert ulps(pooled, exact.mean_pool(batch, mask)) <= 2
    assert mean_pool(np.where(np.expand_dims(mask, 2), batch, 1e308), mask) == pooled
    assert mean_pool(batch[1:], mask[1:]) == pooled[1:]


test_refusals = refusals(
    ("tokens must be", document_mean, "ab", {"a": [1]}),
    ("tokens must be", document_tfidf, "ab", {"a": [1]}, {}),
    ("vectors is empty", document_sum, ["a"], {}),
    ("vectors must map", document_sum, ["a"], np.ones((2, 2))),
    ("vectors[0] has length 2", document_sum, ["b"], {"a": [1], "b": [1, 2]}),
    ("batch is empty", mean_pool, [], []),
    ("batch[1] has length 2, but 1", mean_pool, [[[1]], [[1], [2]]], [[1], [1]]),
    ("batch[1][0] has length 2, but 1", mean_pool, [[[1]], [[1, 2]]], [[1], [1]]),
    ("mask has length 2, but 1", mean_pool, [[[1]]], [[1], [1]]),
    ("mask[0] has length 2, but 1", mean_pool, [[[1]]], [[1, 1]]),
    ("mask[0] must be 0 or 1", mean_pool, [[[1]]], [[0.5]]),
    ("mask[1] is all 0", mean_pool, [[[1]], [[1]]], [[1], [0]]),
    ("weights[0]", weighted_sum, {"a": nan}, {"a": [1]}),
)
