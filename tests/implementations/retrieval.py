"""Subjects for `neighbours` and `analogy`."""

import heapq
import math

import numpy as np
from scipy.spatial import distance
from sklearn.neighbors import NearestNeighbors

from . import faulty, sound, variant
from .arithmetic import cos, dot, kahan_sum, unit


def _rank(vectors, query, without, k, score=cos, key=lambda pair: -pair[1]):
    scored = [[word, score(query, row)] for word, row in vectors.items() if word not in without]
    return sorted((pair for pair in scored if not math.isnan(pair[1])), key=key)[:k]


def _by_matrix(vectors, query, without, k, dtype=float):
    """Ties come in reverse order of the vocabulary."""
    words = list(vectors)
    scores = unit(list(vectors.values()), dtype) @ unit(query, dtype)
    order = np.argsort(scores, kind="stable")[::-1]
    order = order[~np.isnan(scores[order])]  # A zero vector's NaN would come first.
    return [[words[i], scores[i]] for i in order if words[i] not in without][:k]


def _by_heap(vectors, query, without, k):
    scored = ((cos(query, vectors[word], kahan_sum), word) for word in vectors.keys() - without)
    return [[word, score] for score, word in heapq.nlargest(k, scored)]


def _offset(vectors, a, a_star, b, dtype=float):
    a, a_star, b = (np.array(vectors[word], dtype) for word in (a, a_star, b))
    return a_star - a + b


@sound("neighbours")
def full_sort(vectors, word, k):
    return _rank(vectors, vectors[word], {word}, k)


@sound("neighbours")
def unit_matrix(vectors, word, k):
    return _by_matrix(vectors, vectors[word], {word}, k)


@sound("neighbours")
def heap(vectors, word, k):
    return _by_heap(vectors, vectors[word], {word}, k)


@sound("neighbours")
def ball_tree_on_the_sphere(vectors, word, k):
    others = [other for other in vectors if other != word]
    if not others or not k:
        return []
    tree = NearestNeighbors(algorithm="ball_tree").fit(unit([vectors[w] for w in others]))
    (chords,), (rows,) = tree.kneighbors(unit([vectors[word]]), min(k, len(others)))
    return [[others[row], 1 - chord**2 / 2] for row, chord in zip(rows, chords, strict=True)]


@sound("neighbours", precision="float32")
def single_precision(vectors, word, k):
    return _by_matrix(vectors, vectors[word], {word}, k, np.float32)


@faulty("neighbours")
def ranked_by_dot_product(vectors, word, k):
    """Ranks by the dot product, though it reports cosines."""
    best = _rank(vectors, vectors[word], {word}, k, dot)
    return [[other, cos(vectors[word], vectors[other])] for other, _ in best]


@faulty("neighbours")
def query_included(vectors, word, k):
    """Returns the word as its own neighbour."""
    return _rank(vectors, vectors[word], set(), k)


@faulty("neighbours")
def first_hit_dropped(vectors, word, k):
    """Drops the best hit, taking it for the word itself, which a parallel vector can displace."""
    return _rank(vectors, vectors[word], set(), k + 1)[1:]


@faulty("neighbours")
def farthest_first(vectors, word, k):
    """Sorts in ascending order of cosine."""
    return _rank(vectors, vectors[word], {word}, k, key=lambda pair: pair[1])


@faulty("neighbours")
def ranked_by_size(vectors, word, k):
    """Ranks by the absolute value of the cosine."""
    return _rank(vectors, vectors[word], {word}, k, key=lambda pair: -abs(pair[1]))


@faulty("neighbours")
def positive_scores_only(vectors, word, k):
    """Starts the best scores at 0, so words with no positive cosine are never returned."""
    return [pair for pair in full_sort(vectors, word, k) if pair[1] > 0]


@faulty("neighbours")
def ties_collapse(vectors, word, k):
    """Keys the candidates by score, so only one of several tied words survives."""
    by_score = {score: other for other, score in full_sort(vectors, word, len(vectors))}
    return [[other, score] for score, other in by_score.items()][:k]


@faulty("neighbours")
def ranked_after_rounding(vectors, word, k):
    """Ranks by the cosine rounded to three decimals."""
    return _rank(vectors, vectors[word], {word}, k, key=lambda pair: -round(pair[1], 3))


@faulty("neighbours")
def query_masked_not_removed(vectors, word, k):
    """Gives the word the score -1, so it comes back when k exceeds the number of other words."""
    return [*full_sort(vectors, word, k), [word, -1.0]][:k]


@sound("analogy")
def offset_and_sort(vectors, a, a_star, b, k):
    return _rank(vectors, _offset(vectors, a, a_star, b).tolist(), {a, a_star, b}, k)


@sound("analogy")
def exact_offset_and_heap(vectors, a, a_star, b, k):
    columns = zip(vectors[a], vectors[a_star], vectors[b], strict=True)
    return _by_heap(vectors, [math.fsum([-x, y, z]) for x, y, z in columns], {a, a_star, b}, k)


@sound("analogy")
def add_first_with_scipy(vectors, a, a_star, b, k):
    query = np.array(vectors[b], float) + vectors[a_star] - vectors[a]
    return _rank(
        vectors, query, {a, a_star, b}, k, lambda v, w: 1 - distance.cdist([v], [w], "cosine")[0, 0]
    )


@sound("analogy", precision="float32")
def offset_in_single_precision(vectors, a, a_star, b, k):
    query = _offset(vectors, a, a_star, b, np.float32)
    return _by_matrix(vectors, query, {a, a_star, b}, k, np.float32)


def _unit_vectors(vectors):
    return {word: unit(row) for word, row in vectors.items()}


@variant("analogy")
def unit_vectors_first(vectors, a, a_star, b, k):
    """3CosAdd: scales every vector to unit length before taking the offset."""
    return offset_and_sort(_unit_vectors(vectors), a, a_star, b, k)


@variant("analogy")
def three_cos_mul(vectors, a, a_star, b, k):
    """3CosMul as in gensim: cosines shifted to [0, 1], and 1e-6 added to the divisor."""

    def score(_query, row):
        x, y, z = ((1 + cos(row, vectors[word])) / 2 for word in (a, a_star, b))
        return y * z / (x + 1e-6)

    return _rank(vectors, None, {a, a_star, b}, k, score)


@faulty("analogy")
def question_words_kept(vectors, a, a_star, b, k):
    """Leaves the three query words among the candidates."""
    return _rank(vectors, _offset(vectors, a, a_star, b), set(), k)


@faulty("analogy")
def a_kept(vectors, a, a_star, b, k):
    """Removes only the two added words from the candidates, not the subtracted one."""
    return _rank(vectors, _offset(vectors, a, a_star, b), {a_star, b}, k)


@faulty("analogy")
def offset_reversed(vectors, a, a_star, b, k):
    """Searches near a - a* + b."""
    return offset_and_sort(vectors, a_star, a, b, k)


@faulty("analogy")
def unit_offset_reversed(vectors, a, a_star, b, k):
    """Scales to unit length first, and searches near a - a* + b."""
    return unit_vectors_first(vectors, a_star, a, b, k)


@faulty("analogy")
def filtered_after_cut(vectors, a, a_star, b, k):
    """Removes the query words after taking the best k, so fewer than k may remain."""
    best = question_words_kept(vectors, a, a_star, b, k)
    return [pair for pair in best if pair[0] not in {a, a_star, b}]


@faulty("analogy")
def query_length_ignored(vectors, a, a_star, b, k):
    """Divides each score by the candidate's length only; the order is right."""
    query = _offset(vectors, a, a_star, b)
    return _rank(vectors, query, {a, a_star, b}, k, lambda v, w: dot(v, unit(w)))
