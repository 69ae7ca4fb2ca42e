"""What is particular to document_mean and naive_bayes."""

import math
from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from vsem_ref.workflows.in_process import report

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def check(op, function, quick=True, **conventions):
    (result,) = report({op: function}, {op: conventions}, quick=quick).results
    return result


def mean(tokens, vectors):
    return np.mean([vectors[token] for token in tokens if token in vectors], axis=0)


def test_nan_for_a_text_without_known_words_passes_with_a_note():
    result = check("document_mean", mean)
    assert result.verdict == "conforms" and "gives NaN" in " ".join(result.notes)


def test_another_words_vector_for_such_a_text_does_not():
    def with_a_fallback(tokens, vectors):
        return mean(tokens if vectors.keys() & set(tokens) else list(vectors)[:1], vectors)

    (finding,) = check("document_mean", with_a_fallback).findings
    assert finding.scope == "on texts without a known word"


def test_a_text_that_is_cut_short_is_found():
    def cut_short(tokens, vectors):
        return mean(tokens[:5000], vectors)

    (finding,) = check("document_mean", cut_short, quick=False).findings
    assert finding.observed[0] == "Right up to 5,000 tokens; wrong from 5,001."


def test_scikit_learns_probabilities_under_a_uniform_prior_are_conventions():
    def probabilities(documents, labels, query, k):
        words = CountVectorizer(analyzer=list).fit(documents)
        model = MultinomialNB(alpha=k, fit_prior=False).fit(words.transform(documents), labels)
        return dict(zip(model.classes_.tolist(), model.predict_proba(words.transform([query]))[0]))

    result = check("naive_bayes", probabilities)
    found = {key: result.conventions[key] for key in result.differences}
    assert (result.verdict, found) == ("differs", {"score": "probability", "prior": "uniform"})


def test_a_smoothed_prior_and_a_word_for_the_unknown_are_conventions():
    def scores(documents, labels, query, k):
        size, found = len(set().union(*documents)) + 1, {}
        for label, count in Counter(labels).items():
            text = [w for document, c in zip(documents, labels) if c == label for w in document]
            found[label] = math.log((count + k) / (len(labels) + k * len(set(labels))))
            found[label] += sum(
                math.log((text.count(w) + k) / (len(text) + k * size)) for w in query
            )
        return found

    result = check("naive_bayes", scores)
    found = {key: result.conventions[key] for key in result.differences}
    assert (result.verdict, found) == ("differs", {"unknown": "extra-word", "prior": "smoothed"})
