"""Recall, reciprocal rank and nDCG."""

from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from tests.formulas import exact
from tests.formulas.support import close, refusals, ulps, vectors
from vsem_ref import average_precision, ndcg, recall, reciprocal_rank

rankings = st.permutations(range(8))
repeating = st.lists(st.integers(0, 9), max_size=12)
relevants = st.sets(st.integers(0, 7), min_size=1)
grades = vectors(8, st.integers(0, 4) | st.floats(0.01, 9)).filter(any)
cuts = st.integers(1, 10)


def scores(ranking):
    """What scikit-learn takes in place of a ranking of the items from 0 up."""
    return -np.argsort(ranking)


@given(rankings, relevants, cuts)
def test_recall_agrees_with_scikit_learn_and_grows_to_1(ranking, relevant, k):
    truth, found = (np.isin(range(8), list(items)) for items in (relevant, ranking[:k]))
    assert close(recall(ranking, relevant, k), metrics.recall_score(truth, found))
    assert recall(ranking, relevant, 0) == 0 and recall(ranking, relevant, 8) == 1
    assert recall(ranking, relevant, k) <= recall(ranking, relevant, k + 1)


@given(rankings, relevants)
def test_reciprocal_rank_is_the_best_of_scikit_learns_for_single_items(ranking, relevant):
    alone = [
        metrics.label_ranking_average_precision_score([np.arange(8) == item], [scores(ranking)])
        for item in relevant
    ]
    assert close(reciprocal_rank(ranking, relevant), max(alone))
    assert reciprocal_rank(ranking, ["never found"]) == 0


@given(rankings, grades, cuts)
def test_ndcg_agrees_with_scikit_learn_and_is_1_for_the_best_order(ranking, found, k):
    gains = dict(enumerate(found))
    assert close(ndcg(ranking, gains, k), metrics.ndcg_score([found], [scores(ranking)], k=k))
    assert ndcg(sorted(gains, key=gains.get, reverse=True), gains, k) == 1


@given(repeating, grades, cuts, st.sampled_from([1e-300, 1, 1e300]))
def test_ndcg_agrees_with_mpmath_on_any_ranking_and_scale(ranking, found, k, size):
    gains = {item: gain * size for item, gain in enumerate(found) if gain}
    assert ulps(ndcg(ranking, gains, k), exact.ndcg(ranking, gains, k)) <= 4


@given(repeating, relevants, cuts)
def test_a_repeat_takes_up_a_rank_and_earns_nothing(ranking, relevant, k):
    once = [f"filler {i}" if item in ranking[:i] else item for i, item in enumerate(ranking)]
    assert recall(ranking, [*relevant] * 2, k) == recall(once, relevant, k)
    assert reciprocal_rank(ranking, relevant) == reciprocal_rank(once, relevant)


@pytest.mark.parametrize("no", [0, False, -1])
@pytest.mark.parametrize("yes", [0.5, True, 2])
def test_an_item_that_is_graded_as_not_relevant_is_not(no, yes):
    judged = {"a": no, "b": yes}
    assert average_precision(["a", "b"], judged) == reciprocal_rank(["a", "b"], judged) == 0.5
    assert [recall(["a", "b"], judged, k) for k in (1, 2)] == [0, 1]


test_refusals = refusals(
    *[("no item is relevant", recall, ["a"], bad, 1) for bad in ([], {"a": 0})],
    *[("relevant must be a list", reciprocal_rank, ["a"], bad) for bad in ("a", b"a", None)],
    ("relevant['a'] must be a finite", reciprocal_rank, ["a"], {"a": "yes"}),
    ("relevant must hold items", recall, ["a"], [["a"]], 1),
    ("ranking must hold items", recall, [["a"]], ["a"], 1),
    *[("ranking must be a list", ndcg, bad, {"a": 1}, 1) for bad in ("a", {"a"}, {"a": 0.5})],
    ("k must be", recall, ["a"], ["a"], -1),
    ("k must be", ndcg, ["a"], {"a": 1}, 0),
    ("gains must map items to gains", ndcg, ["a"], ["a"], 1),
    ("gains[0] must be a finite", ndcg, ["a"], {"a": nan}, 1),
    ("gains holds a negative gain", ndcg, ["a"], {"a": 1, "b": -1}, 1),
    *[("gains has no gain above 0", ndcg, ["a"], bad, 1) for bad in ({}, {"a": 0})],
)
