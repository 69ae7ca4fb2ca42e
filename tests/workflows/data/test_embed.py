"""The defaults of training."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.embed import Settings, schedule, trained


def unwatched(done, loss):
    pass


@pytest.fixture
def first_scenes(data):
    text = (data / "shakespeare" / "hamlet.txt").read_text(encoding="utf-8")
    return Corpus({"hamlet": text[:12_000]})


@pytest.mark.parametrize("method", ["sgns", "cbow"])
def test_the_words_of_a_small_corpus_part(first_scenes, method):
    vectors = trained(first_scenes, Settings(method, dimension=10), unwatched).vectors
    assert np.median(1 - pdist(list(vectors.values()), "cosine")) < 0.7


def test_the_user_is_told_when_they_have_not(first_scenes):
    with pytest.warns(match="nearly all alike"):
        trained(first_scenes, Settings(dimension=10, epochs=30, rate=0.05), unwatched)


def test_a_large_corpus_gets_three_epochs_and_the_user_gets_what_they_ask():
    assert schedule(10**6, [50] * 20_000, Settings()) == (3, 0.05)
    assert schedule(100, [50, 50], Settings("cbow", epochs=7, rate=0.01)) == (7, 0.01)


def test_a_small_corpus_gets_more_epochs_unless_its_few_words_are_trained_often():
    assert schedule(40_000, [20] * 2000, Settings())[0] == 10
    assert schedule(40_000, [200] * 200, Settings(subsample=0))[0] == 3
    assert schedule(40_000, [200] * 200, Settings(subsample=1e-4))[0] == 10
