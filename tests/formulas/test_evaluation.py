"""Rank correlation, the analogy benchmark and the Divergent Association Task."""

from collections import Counter
from itertools import permutations
from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance

from tests.formulas import exact
from tests.formulas.support import close, embeddings, refusals, rows, ulps, vectors
from tests.tools.experiments import corpora as real
from vsem_ref.formulas.evaluation import dat, dat_words, ranks, solved, spearman, word_similarity

scores = vectors(7).filter(lambda values: len(set(values)) > 1)


@given(scores, scores)
def test_spearman_agrees_with_scipy_and_mpmath(x, y):
    assert ranks(x) == stats.rankdata(x).tolist()
    assert close(spearman(x, y), stats.spearmanr(x, y).statistic)
    assert ulps(spearman(x, y), exact.spearman(x, y)) <= 4


@given(scores, scores)
def test_spearman_sees_only_order(x, y):
    assert spearman(np.exp(x), y) == spearman(y, x) == -spearman(np.negative(x), y)
    assert close(spearman(x, x), 1)


def test_pairs_without_a_direction_are_skipped():
    space = {"a": [1, 0], "b": [1, 1], "c": [0, 1], "zero": [0, 0]}
    rated = [("a", "b", 1), ("a", "c", 2), ("a", "zero", 3), ("zero", "a", 4), ("z", "a", 5)]
    assert close(word_similarity(space, iter(rated)), (-1, 2))


@given(embeddings(), st.permutations(range(8)))
def test_exactly_the_best_other_word_solves_an_analogy(space, order):
    a, a_star, b, *others = (f"w{i}" for i in order)
    u = {word: v / np.linalg.norm(v) for word, v in space.items()}
    winner = max(others, key=lambda word: u[word] @ (u[a_star] - u[a] + u[b]))
    questions = [(a, a_star, b, word) for word in [*space, "unknown", "zero"]]
    marks = solved(space | {"zero": [0, 0, 0]}, questions)
    assert marks == [word == winner for word in space] + [None, None]


def test_a_tie_does_not_solve_it():
    space = {"a": [1, 0], "b": [0, 1], "c": [1, 1], "d": [1, 2], "twin": [1, 2]}
    assert solved(space, ["abcd"]) == [False]


def test_progress_is_told_after_each_batch(monkeypatch):
    monkeypatch.setattr("vsem_ref.formulas.evaluation.BATCH", 2)
    shares = []
    solved({word: [1, i] for i, word in enumerate("abcde")}, ["abcd"], watch=shares.append)
    assert shares == [2 / 5, 4 / 5, 1]


def test_cased_vectors_score_as_in_gensim(tmp_path):
    models, random = pytest.importorskip("gensim.models"), np.random.default_rng(0)
    words = [f"{w}{i}" for i in range(6) for w in "wW"] + ["w6", "W7"]
    space = {str(word): random.standard_normal(4) for word in random.permutation(words)}
    questions = list(permutations([f"w{i}" for i in range(2, 8)], 4))
    (tmp_path / "q").write_text("\n".join([": all", *map(" ".join, questions)]))
    theirs = models.KeyedVectors(4)
    theirs.add_vectors(list(space), list(space.values()))
    right = theirs.evaluate_word_analogies(str(tmp_path / "q"))[1][0]["correct"]
    expected = [tuple(map(str.upper, question)) in right for question in questions]
    assert solved(space, questions, str.lower) == expected and any(expected)


@given(rows(7, 9))
def test_dat_agrees_with_scipy_and_mpmath(found):
    assert close(dat(found), 100 * distance.pdist(found[:7], "cosine").mean())
    assert ulps(dat(found), exact.dat(found)) <= 4


def test_the_answers_that_count():
    known = dict.fromkeys(["top-hat", "tophat", "icecream", "email", "ox", "a", "x-ray", "xray"])
    answers = [" Top  Hat ", "ice cream", "e-mail", "OX2", "ox", "a", "", "x-ray", "zebra"]
    assert dat_words(answers, known) == ["top-hat", "icecream", "email", "ox", "x-ray"]


def test_glove_knows_relatedness_better_than_similarity(data):
    for name, expected in ("wordsim353.tsv", (0.522192, 319)), ("simlex999.txt", (0.271328, 923)):
        assert close(word_similarity(real.glove(), real.ratings(name)), expected, 5e-7)


def test_a_section_of_the_benchmark(data):
    marks = Counter(solved(real.glove(), real.analogies()["family"]))
    assert (marks[True], marks[True] + marks[False]) == (251, 306)


test_refusals = refusals(
    ("x[0]", spearman, [nan, 1], [1, 2]),
    ("y has length", spearman, [1, 2], [1, 2, 3]),
    ("two different values", spearman, [1, 1], [1, 2]),
    ("two different values", spearman, [1, 2], [1, 1]),
    ("only 1 of the pairs", word_similarity, {"a": [1]}, [("a", "a", 1), ("a", "z", 2)]),
    ("the vector of 'b' has length", solved, {"a": [1], "b": [1, 2]}, []),
    ("7 different valid words, not 6", dat, [[1]] * 6),
    ("vectors[7] has length", dat, [[1]] * 7 + [[1, 2]]),
    ("zero vector", dat, [[1]] * 6 + [[0]]),
)
