"""Vectors for whole documents."""

from math import nan

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import close, documents, refusals, ulps, vectors
from vsem_ref.formulas.documents import document_mean, document_sum, document_tfidf, weighted_sum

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


test_refusals = refusals(
    ("tokens must be", document_mean, "ab", {"a": [1]}),
    ("tokens must be", document_tfidf, "ab", {"a": [1]}, {}),
    ("vectors is empty", document_sum, ["a"], {}),
    ("vectors must map", document_sum, ["a"], np.ones((2, 2))),
    ("vectors[0] has length 2", document_sum, ["b"], {"a": [1], "b": [1, 2]}),
    ("weights[0]", weighted_sum, {"a": nan}, {"a": [1]}),
)
