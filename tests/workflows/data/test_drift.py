"""Drift against its noise."""

from random import Random

import pytest

from vsem_ref.workflows.data.drift import Comparison, Settings

TOPICS = [[f"{topic}{i}" for i in range(12)] for topic in "abcdef"]
ZIPF = [1 / rank for rank in range(1, 13)]


def sentences(seed, topics=TOPICS):
    """Rare words, whose contexts are noisy, beside common ones."""
    random = Random(seed)
    return [random.choices(random.choice(topics), ZIPF, k=5) for _ in range(600)]


def unwatched(done):
    pass


def changed(before, after):
    comparison = Comparison(before, after, Settings(dimension=8, min_count=3))
    found = comparison.changes(*comparison.vectors(unwatched), [], 100, unwatched)
    return [row.word for row in found.words]


@pytest.mark.filterwarnings("ignore:no word moved")
def test_two_samples_of_one_source_show_almost_nothing():
    pairs = [(sentences(seed), sentences(-seed)) for seed in range(1, 6)]
    assert sum(len(changed([before], [after])) for before, after in pairs) <= 2


@pytest.mark.parametrize("size", [1, 20, 600])
def test_a_word_that_changed_topic_stands_out_in_documents_of_any_size(size):
    swap = {"a3": "f3", "f3": "a3"}
    corpora = sentences(1), sentences(2, [[swap.get(w, w) for w in topic] for topic in TOPICS])
    before, after = ([side[i : i + size] for i in range(0, 600, size)] for side in corpora)
    assert set(changed(before, after)[:2]) == set(swap)
