"""tf-idf."""

import math
from itertools import chain

import numpy as np
import pytest
from hypothesis import example, given
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from tests.formulas import exact
from tests.formulas.support import (
    close,
    corpora,
    counts,
    refusals,
    ulps,
)
from tests.tools.experiments import corpora as real
from tests.tools.experiments.plays import COMEDIES, HISTORIES, genres
from vsem_ref.formulas.counts import term_counts
from vsem_ref.formulas.tfidf import idf_table, raw_tf, tfidf, tfidf_weight, weigh


@given(counts, counts, counts)
@example(1, 0, 0)
def test_weight_agrees_with_mpmath_and_moves_the_right_way(count, holders, others):
    df, n = holders + 1, holders + 1 + others
    weight = tfidf_weight(count, df, n)
    assert ulps(weight, exact.tfidf_weight(count, df, n)) <= 4
    assert 0 <= weight <= tfidf_weight(count + 1, df, n) <= tfidf_weight(count + 1, df, n + 1)


@given(corpora)
def test_a_corpus_agrees_with_mpmath_and_can_be_doubled(corpus):
    df = {word: sum(word in document for document in corpus) for word in chain(*corpus)}
    expected = [{w: exact.tfidf_weight(d.count(w), df[w], len(corpus)) for w in d} for d in corpus]
    assert ulps(tfidf(corpus), expected) <= 4
    assert tfidf([document[::-1] for document in corpus] * 2) == tfidf(corpus) * 2


@given(corpora.filter(any))
def test_other_forms_give_scikit_learns_weights(corpus):
    peer = TfidfVectorizer(analyzer=list, norm=None)
    expected = peer.fit_transform(corpus).toarray()
    ours = tfidf(corpus, raw_tf, lambda df, n: math.log((1 + n) / (1 + df)) + 1)
    assert close([[row.get(w, 0) for w in peer.get_feature_names_out()] for row in ours], expected)


@given(corpora.filter(any))
def test_the_slides_form_agrees_with_gensim(corpus):
    gensim = pytest.importorskip("gensim")
    ids = gensim.corpora.Dictionary(corpus)
    peer = gensim.models.TfidfModel(dictionary=ids, normalize=False)
    for document, row in zip(corpus, tfidf(corpus, raw_tf)):
        expected = {ids[i]: bits * math.log10(2) for i, bits in peer[ids.doc2bow(document)]}
        assert close({word: x for word, x in row.items() if x}, expected)


def test_a_query_loses_its_unknown_terms():
    assert weigh({"a": 99, "b": 1}, {"a": 3, "c": 1}) == {"a": 6}


def test_the_plays(data):
    idfs = idf_table(term_counts(list(real.plays().values())))
    assert (round(idfs["romeo"], 2), idfs["good"]) == (1.57, 0)


test_refusals = refusals(
    ("count holds a negative", tfidf_weight, -1, 1, 1),
    ("document_frequency must be", tfidf_weight, 1, 0, 1),
    ("document_frequency must be", tfidf_weight, 1, 3, 2),
    ("documents must be", tfidf_weight, 1, 1, 0),
    ("documents[0] must be", tfidf, ["a b"]),
)


def test_histories_look_alike_and_comedies_do_not(data):
    counted = CountVectorizer(analyzer=list).fit_transform(real.plays().values()).toarray()
    cosines = cosine_similarity(np.log10(counted + 1) * np.log10(37 / (counted > 0).sum(0)))
    kinds = [[play.startswith(kind) for play in real.plays()] for kind in (COMEDIES, HISTORIES)]
    (comedies, histories, across), _ = genres(tfidf)
    assert np.sum(kinds, 1).tolist() == [14, 10]
    assert close(across, cosines[np.ix_(*kinds)].mean())
    assert histories > 1.5 * across and comedies < across
