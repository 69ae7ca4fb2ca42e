"""Tokens, n-grams, one-hot vectors and bags of words."""

import unicodedata

import nltk
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from tests.formulas.support import documents, refusals
from vsem_ref.formulas.text import bag_of_words, ngrams, one_hot, tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("", ""),
        ("'Tis o’er--a‐b c‑d ‘eʼf‘g' _x_y_", "tis o'er a-b c-d e'f'g x_y"),
        ("cafe\u0301 CAFÉ Straße İstanbul ΟΔΟΣ", "café café straße istanbul οδο\u03c2"),
        ("\ufeffco\u00adop a\u200bb x\ufe0fy", "coop a b xy"),
        ("ﬀ ﬁn ＡＢ１ x²", "ff fin ab1 x²"),
        ("3.14, 1,000 $5 😀 \u0301", "3 14 1 000 5"),
        ("人々はコーヒーabcをｶﾞ", "人 々 は コーヒー abc を ガ"),
        ("می\u200cروم क्\u200dष 한국어 ภาษาไทย", "می\u200cروم क्\u200dष 한국어 ภาษาไทย"),
    ],
)
def test_tokens_in_many_scripts(text, tokens):
    assert tokenise(text) == tokens.split()


@given(st.text(), st.text())
def test_tokens_depend_on_neither_spelling_nor_neighbours(a, b):
    tokens = tokenise(a)
    assert tokenise(unicodedata.normalize("NFD", a)) == tokenise(" ".join(tokens)) == tokens
    assert tokenise(f"{a} {b}") == tokens + tokenise(b)


@given(st.text("aBé1_' -"))
def test_a_pattern_gives_scikit_learns_tokens(text):
    assert tokenise(text, r"\b(\w)\w+\b") == CountVectorizer().build_analyzer()(text)


@pytest.mark.parametrize("pattern", ["(a)|x*", "a?", r"a|\b", "a|$"])
def test_an_empty_match_is_no_token(pattern):
    assert tokenise("a b", pattern) == ["a"]


@given(documents, st.integers(1, 4))
def test_ngrams_agree_with_nltk(tokens, n):
    assert ngrams(tokens, n) == list(nltk.ngrams(tokens, n))


@given(documents, st.permutations("abcd"))
def test_a_bag_is_the_sum_of_one_hot_vectors(tokens, vocabulary):
    assert [one_hot(word, vocabulary) for word in vocabulary] == np.eye(4).tolist()
    counter = CountVectorizer(analyzer=list, vocabulary=vocabulary)
    assert bag_of_words(tokens, vocabulary) == counter.transform([tokens]).toarray()[0].tolist()


test_refusals = refusals(
    ("text must be a string, not bytes", tokenise, b"a"),
    *[("pattern is not", tokenise, "a", bad) for bad in ("(", b"a")],
    ("n must be", ngrams, ["a"], 0),
    ("tokens must be", ngrams, "ab", 1),
    ("'b' is not in the vocabulary", one_hot, "b", ["a"]),
    ("tokens must be", bag_of_words, "ab", ["a"]),
    ("vocabulary holds 'a' more than once", bag_of_words, [], ["a", "a"]),
)
