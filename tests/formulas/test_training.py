"""The training loop and its options."""

import math
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import (
    close,
    corpora,
    counts,
    refusals,
    ulps,
    vectors,
)
from vsem_ref import neighbours
from vsem_ref.formulas import training
from vsem_ref.formulas.training import decayed, keep_probability, sgns_train


@pytest.fixture
def steps(monkeypatch):
    """The input, samples and rate of each step that the loop asks for. None is carried out."""
    asked = []
    for name in "sgns_update", "cbow_update":
        monkeypatch.setattr(training, name, lambda _, *step: asked.append(step) or [0.0, 0.0])
    return asked


@given(vectors(4, counts), st.sampled_from([1e-5, 1e-3, 0.1]))
def test_subsampling_agrees_with_mpmath(found, threshold):
    assume(any(found))
    assert ulps(keep_probability(found, threshold), exact.keep_probability(found, threshold)) <= 4
    assert keep_probability(found) == keep_probability([2 * n for n in found], 1e-3)


def test_subsampling_agrees_with_gensim():
    found = {"a": 9000, "b": 900, "c": 90, "d": 10}
    peer = pytest.importorskip("gensim").models.Word2Vec(sample=1e-3)
    peer.build_vocab_from_freq(found)
    expected = [peer.wv.get_vecattr(word, "sample_int") / 2**32 for word in found]
    assert close(keep_probability(list(found.values())), expected, 1e-9)


def test_the_rate_has_a_floor():
    assert [decayed(2, done) for done in (0, 0.25, 1, 2)] == [2, 1.5, 2e-4, 2e-4]


@settings(max_examples=15)
@given(corpora.filter(lambda corpus: len(corpus[0]) > 1), st.booleans())
def test_the_seed_decides_the_vectors(corpus, cbow):
    train = partial(sgns_train, corpus, 3, epochs=2, cbow=cbow, subsample=0.5, dynamic_window=True)
    assert train() == train(seed=0) != train(seed=1)


def test_the_defaults():
    corpus = [list("abacad")]
    assert sgns_train(corpus) == sgns_train(
        corpus, 50, 2, 5, 0.75, 5, 0.025, 0, cbow=False, min_count=1, dynamic_window=False
    )


def test_the_vectors_start_small_with_the_commonest_word_first(steps):
    inputs, outputs = sgns_train([["a", "b"], ["b"]], dimension=500)
    assert list(inputs) == list(outputs) == ["b", "a"] and outputs["a"] == [0] * 500
    assert 0.00098 < np.abs(list(inputs.values())).max() <= 0.001


def test_the_order_of_steps_and_their_rates(steps):
    watched = []
    corpus = [["a", "rare", "b", "odd"], ["a"], ["b", "a", "b"]]  # a is row 0 and b row 1
    sgns_train(corpus, 1, 1, 3, epochs=2, rate=16, min_count=3, watch=lambda *x: watched.append(x))
    once = [(0, 1, 0), (1, 0, 2), (1, 0, 5), (0, 1, 6), (0, 1, 6), (1, 0, 7)]
    expected = [(w, c, 4, 16 - seen - 8 * epoch) for epoch in (0, 1) for w, c, seen in once]
    assert close([(w, samples[0], len(samples), rate) for w, samples, rate in steps], expected)
    assert close(watched, [(seen / 16, math.log(4)) for seen in (0, 2, 5, 6, 7, 8, 10, 13, 14, 15)])


def test_cbow_predicts_the_centre(steps):
    sgns_train([["a", "b", "c"], ["d"]], window=1, negatives=2, epochs=1, rate=4, cbow=True)
    asked = [(around, samples[0], len(samples), rate) for around, samples, rate in steps]
    assert asked == [([1], 0, 3, 4), ([0, 2], 1, 3, 3), ([1], 2, 3, 2)]


def test_the_window_is_whole_unless_dynamic(steps):
    sgns_train([list("abcde")], window=3, epochs=20)
    assert [samples[0] for word, samples, _ in steps if word == 0] == [1, 2, 3] * 20


def test_a_dynamic_window_favours_near_words(steps):
    sgns_train([list("abcde")], window=3, epochs=1500, dynamic_window=True)
    seen = Counter(samples[0] for word, samples, _ in steps if word == 0)
    assert close([seen[row] / 1500 for row in (1, 2, 3, 4)], [1, 2 / 3, 1 / 3, 0], 0.04)


def test_subsampling_drops_tokens_and_leaves_the_noise(steps):
    sgns_train([list("a" * 1600 + "b" * 400)], alpha=0.5, subsample=0.05, cbow=True)
    kept = Counter(samples[0] for _, samples, _ in steps)
    assert close([kept[0] / 8000, kept[1] / 2000], [0.3125, 0.75], 0.03)
    assert close(fmean(row for _, samples, _ in steps for row in samples[1:]), 1 / 3, 0.02)


@pytest.mark.parametrize("cbow", [False, True])
def test_the_loss_falls_and_topics_gather(cbow):
    random, losses = Random(0), []
    corpus = [random.choices(topic, k=6) for topic in ["abc", "xyz"] * 60]
    model = sgns_train(
        corpus, 6, epochs=2, rate=0.1, cbow=cbow, watch=lambda _, x: losses.append(x)
    )
    assert fmean(losses[-200:]) < 0.8 * fmean(losses[:20])
    assert set(dict(neighbours(model.inputs, "a", 2))) == {"b", "c"}


def test_epochs_take_no_memory():
    def stop(*_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        sgns_train([["a", "b"]], epochs=10**15, watch=stop)


BAD = {
    "dimension": 0,
    "window": 0,
    "negatives": 0,
    "epochs": 1.5,
    "min_count": 0,
    "alpha": 0,
    "rate": 0,
    "seed": -1,
    "subsample": 0,
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_option_is_named(name):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        sgns_train([["a", "b"]], **{name: BAD[name]})


test_refusals = refusals(
    ("sentences[0] must be", sgns_train, ["a b"]),
    ("no word occurs 1 or more times", sgns_train, [[]]),
    ("no word has a context", sgns_train, [["a"], ["b"], []]),
    ("two words that occur 2 or more", lambda: sgns_train([["a", "b"], ["a", "c"]], min_count=2)),
    ("subsampling at 1e-30 left no word", lambda: sgns_train([["a", "b"]], subsample=1e-30)),
    *[("diverged", sgns_train, [list("abcab") * 9], 4, 4, 5, 1, 5, bad) for bad in (50, 1e200)],
    ("threshold must be", keep_probability, [1], 0),
    ("counts holds a negative", keep_probability, [-1]),
)
