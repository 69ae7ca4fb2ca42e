"""Nearest words, analogies and directions."""

from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import NearestNeighbors

from tests.formulas import exact
from tests.formulas.support import close, directions, embeddings, gaussians, refusals, rows, vectors
from tests.tools.experiments import corpora as real
from vsem_ref.formulas.neighbours import (
    analogy,
    analogy_3cosmul,
    degrees,
    nearest,
    neighbours,
    offset,
    top_k,
)

SPACE = {"a": [1, 0], "b": [0, 1], "c": [1, 1], "zero": [0, 0]}


def same(ranking, expected, tolerance=1e-12):
    in_order = [word for word, _ in ranking] == [word for word, _ in expected]
    return in_order and close(dict(ranking), dict(expected), tolerance)


def ranked(space, score, without):
    scores = [(word, score(v)) for word, v in space.items() if word not in without]
    return sorted(scores, key=lambda pair: -pair[1])


@given(embeddings(), st.integers(0, 9))
def test_agreement_with_mpmath(space, k):
    a, a_star, b = (space[word] for word in ("w0", "w1", "w2"))
    assert same(neighbours(space, "w0", k), ranked(space, lambda v: exact.cosine(v, a), ["w0"])[:k])
    point = exact.add(exact.add(a_star, b), a, -1)
    expected = ranked(space, lambda v: exact.cosine(v, point), ["w0", "w1", "w2"])
    assert same(analogy(space, "w0", "w1", "w2", k), expected[:k])


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")
@given(embeddings())
def test_agreement_with_gensim(space):
    peer = pytest.importorskip("gensim").models.KeyedVectors(3, dtype=np.float64)
    peer.add_vectors(list(space), list(space.values()))
    question, theirs = (space, "w0", "w1", "w2", 4), (["w1", "w2"], ["w0"], 4)
    assert same(neighbours(space, "w0", 4), peer.most_similar("w0", topn=4), 1e-5)
    assert same(analogy(*question, normalise=True), peer.most_similar(*theirs), 1e-5)
    assert same(analogy_3cosmul(*question, 1e-6), peer.most_similar_cosmul(*theirs), 1e-5)


@given(embeddings(), gaussians(3, 3), vectors(8, st.floats(0.01, 100)))
def test_rotation_and_lengths_do_not_matter(space, seed, lengths):
    turn = np.linalg.qr(seed).Q
    moved = {word: length * turn @ v for (word, v), length in zip(space.items(), lengths)}
    assert same(neighbours(moved, "w0", 7), neighbours(space, "w0", 7))
    assert same(*(analogy_3cosmul(s, "w0", "w1", "w2", 5) for s in (moved, space)), 1e-9)


@given(gaussians(3, 4), gaussians(7, 4), st.integers(1, 9))
def test_top_k_agrees_with_scikit_learn(queries, index, k):
    peer = NearestNeighbors(metric="cosine").fit(index)
    distances, indices = peer.kneighbors(queries, min(k, 7))
    found = top_k(queries, index, k)
    assert found.indices == indices.tolist() and close(found.scores, 1 - distances)


@given(rows(), rows(of=vectors()), st.integers(0, 6))
def test_each_query_of_a_batch_finds_its_nearest_words(queries, index, k):
    indices, scores = top_k([[0, 0, 0], *queries], index, k)
    alone = [nearest(dict(enumerate(index)), query, k) for query in queries]
    assert [list(zip(*both)) for both in zip(indices, scores)] == [[], *alone]
    assert {len(found) for found in alone} == {min(k, sum(map(any, index)))}


def test_3cosmul_guards_against_an_opposite():
    space = {"a": [-1], "a*": [1], "b": [1], "x": [1]}
    assert analogy_3cosmul(space, "a", "a*", "b", 1) == [("x", 1000)]


@pytest.mark.parametrize(
    "forms",
    [
        "strong stronger strongest", "fast faster fastest", "long longer longest",
        "young younger youngest", "large larger largest", "old older oldest",
        "great greater greatest",
    ],
)  # fmt: skip
def test_one_direction_orders_the_degrees_of_other_adjectives(data, forms):
    pairs = [("big", "biggest"), ("small", "smallest"), ("high", "highest"), ("good", "best")]
    ranking = degrees(real.glove(), forms.split(), offset(real.glove(), pairs))
    assert [word for word, _ in reversed(ranking)] == forms.split()


def test_ties_keep_their_order_and_zero_vectors_are_passed_over():
    assert [word for word, _ in nearest(SPACE, [1, 1], 9)] == ["c", "a", "b"]
    assert degrees(SPACE, ["zero", "c", "a"], [2, 0]) == [("c", 1), ("a", 1), ("zero", 0)]


@given(embeddings(), directions())
def test_offsets_and_degrees(space, direction):
    a, b, c, d = np.array(list(space.values())[:4])
    assert close(offset(space, [("w0", "w1"), ("w2", "w3")]), (b - a + d - c) / 2)
    expected = ranked(space, lambda v: exact.dot(v, exact.unit(direction)), [])
    assert same(degrees(space, list(space), direction), expected)


@pytest.mark.parametrize(
    ("question", "raw", "unit"),
    [
        (
            "man king woman",
            [("queen", 0.8610), ("daughter", 0.7685)],
            [("queen", 0.8524), ("throne", 0.7664)],
        ),
        (
            "france paris italy",
            [("rome", 0.8379), ("milan", 0.7715)],
            [("rome", 0.8466), ("milan", 0.7766)],
        ),
        (
            "father doctor mother",
            [("nurse", 0.8463), ("pregnant", 0.8109)],
            [("nurse", 0.8452), ("patient", 0.8042)],
        ),
    ],
)
def test_the_lectures_analogies(data, question, raw, unit):
    assert same(analogy(real.glove(), *question.split(), 2), raw, 5e-5)
    assert same(analogy(real.glove(), *question.split(), 2, normalise=True), unit, 5e-5)


def test_without_the_exclusion_the_question_wins(data):
    for a, a_star, b, score in (
        ("man", "king", "woman", 0.8860),
        ("father", "doctor", "mother", 0.8937),
    ):
        point = np.subtract(real.glove()[a_star], real.glove()[a]) + real.glove()[b]
        assert same(nearest(real.glove(), point, 1), [(a_star, score)], 5e-5)


test_refusals = refusals(
    ("'z' has no vector", neighbours, SPACE, "z", 1),
    ("k must be", neighbours, SPACE, "a", -1),
    ("the query is a zero vector", neighbours, SPACE, "zero", 1),
    ("the vector of 'z' has length 1", neighbours, SPACE | {"z": [1]}, "a", 1),
    ("the vector of 'z' must be a list", neighbours, SPACE | {"z": None}, "a", 1),
    ("queries is empty", top_k, [], [[1]], 1),
    ("vectors[0] has length 2", top_k, [[1]], [[1, 2]], 1),
    ("k must be", top_k, [[1]], [[1]], 0.5),
    ("without must be a list", nearest, SPACE, [1, 1], 1, "ab"),
    ("point[0]", nearest, SPACE, [nan, 1], 1),
    ("vectors must map", nearest, [[1]], [1], 1),
    ("the query is a zero vector", analogy, SPACE, "c", "a", "b", 1),
    ("the query's vectors[2] has length", analogy, SPACE | {"z": [1]}, "a", "b", "z", 1),
    ("'z' has length 1", analogy_3cosmul, {"z": [1]} | {w: [1, 2] for w in "abc"}, *"abc", 1),
    ("epsilon must be", analogy_3cosmul, SPACE, "a", "b", "c", 1, 0),
    ("zero vector", analogy_3cosmul, SPACE, "a", "b", "zero", 1),
    ("pairs is empty", offset, SPACE, []),
    ("direction[0]", degrees, SPACE, ["a"], [nan, 1]),
    ("vectors[0] has length", degrees, SPACE, ["a"], [1]),
)
