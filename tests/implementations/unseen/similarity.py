"""Cosines, nearest neighbours and analogies."""

import bisect
import heapq
import math
from fractions import Fraction

import numpy as np
from numpy.linalg import norm
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from tests.implementations import faulty, sound, variant


def _cos(v, w):
    return math.fsum(x * y for x, y in zip(v, w, strict=True)) / math.hypot(*v) / math.hypot(*w)


def _unit(v, dtype=float):
    v = np.array(v, dtype)
    return v / norm(v, axis=-1, keepdims=True)


def _best(words, scores, skip, k):
    pairs = [[w, float(s)] for w, s in zip(words, scores, strict=True) if w not in skip]
    pairs = [pair for pair in pairs if not math.isnan(pair[1])]  # A zero vector has no cosine.
    return sorted(pairs, key=lambda pair: -pair[1])[:k]


def _near(vectors, query, skip, k, dtype=float):
    if not np.any(query):
        raise ValueError("the query is a zero vector")
    return _best(vectors, _unit(list(vectors.values()), dtype) @ _unit(query, dtype), skip, k)


def _decline_if_large(vectors):
    if len(vectors) > 2500:
        raise NotImplementedError("it compares every word with every other")


def _offset(vectors, a, a_star, b):
    return np.array(vectors[a_star], float) - vectors[a] + vectors[b]


@sound("cosine")
def polarisation_identity(v, w):
    x, y = _unit(v), _unit(w)
    return float(((x + y) ** 2).sum() - ((x - y) ** 2).sum()) / 4


@sound("cosine")
def half_angle_arctangent(v, w):
    x, y = _unit(v), _unit(w)
    return math.cos(2 * math.atan2(norm(x - y), norm(x + y)))


@sound("cosine")
def exact_square_then_root(v, w):
    dot = sum(Fraction(x) * Fraction(y) for x, y in zip(v, w, strict=True))
    square = dot**2 / sum(Fraction(x) ** 2 for x in v) / sum(Fraction(y) ** 2 for y in w)
    return math.copysign(math.sqrt(square), dot)


@sound("cosine", "float32")
def c_floats_counting_down(v, w):
    dot = vv = ww = np.float32(0)
    for x, y in zip(np.float32(v)[::-1], np.float32(w)[::-1], strict=True):
        dot, vv, ww = dot + x * y, vv + x * x, ww + y * y
    return float(dot / np.sqrt(vv * ww))


@sound("cosine", 1e-6)
def r_crossprod_to_six_places(v, w):
    gram = np.array([v, w], float) @ np.array([v, w], float).T
    return float(f"{gram[0, 1] / np.sqrt(np.diag(gram)).prod():.6e}")


@variant("cosine")
def guard_on_each_norm(v, w):
    v, w = np.array(v, float), np.array(w, float)
    return float((v / (norm(v) + 1e-12)) @ (w / (norm(w) + 1e-12)))


@faulty("cosine")
def root_of_one_norm_only(v, w):
    """A misplaced bracket takes the square root of the first sum of squares only."""
    return _cos(v, w) / math.hypot(*w)


@variant("cosine")
def scipy_distance_returned(v, w):
    """Returns the cosine distance, 1 - cosine, as the similarity."""
    return float(cdist([v], [w], "cosine")[0, 0])


@faulty("cosine")
def norms_over_shared_keys(v, w):
    """Sums the norms only over the coordinates where both vectors are non-zero."""
    shared = [(x, y) for x, y in zip(v, w, strict=True) if x and y]
    return _cos(*zip(*shared, strict=True)) if shared else 0.0


@faulty("cosine")
def clipped_to_unit_interval(v, w):
    """Clips to [0, 1] instead of [-1, 1]."""
    return min(1.0, max(0.0, _cos(v, w)))


@faulty("cosine")
def isclose_zero_test(v, w):
    """Tests the product of norms with isclose, so very short vectors give 0."""
    return 0.0 if np.isclose(math.hypot(*v) * math.hypot(*w), 0) else _cos(v, w)


@faulty("cosine")
def loop_from_one(v, w):
    """A float32 port from R starts its loop at 1 and misses the first coordinate."""
    return float(_unit(v[1:], np.float32) @ _unit(w[1:], np.float32))


@faulty("cosine")
def squares_in_c_int(v, w):
    """Squares integer coordinates in 32-bit integers, which overflow."""
    kind = np.int32 if all(isinstance(x, int) for x in [*v, *w]) else float
    v, w = np.array(v, kind), np.array(w, kind)
    return float((v * w).sum() / np.sqrt((v * v).sum()) / np.sqrt((w * w).sum()))


@sound("neighbours")
def tree_on_the_sphere(vectors, word, k):
    words = list(vectors)
    tree = KDTree(_unit(list(vectors.values())))
    gaps, rows = tree.query(_unit(vectors[word]), list(range(1, min(k + 1, len(words)) + 1)))
    return _best([words[i] for i in rows], 1 - gaps**2 / 2, {word}, k)


@sound("neighbours")
def insertion_into_shortlist(vectors, word, k):
    best = []
    for other in reversed(list(vectors)):
        if other != word:
            bisect.insort(best, [other, _cos(vectors[other], vectors[word])], key=lambda p: -p[1])
            del best[k:]
    return best


@sound("neighbours", "float32")
def argmax_and_strike_out(vectors, word, k):
    _decline_if_large(vectors)
    if not all(map(any, vectors.values())):
        raise ValueError("a zero vector has no cosine")
    words, rows = list(vectors), _unit(list(vectors.values()), np.float32)
    table = rows @ rows.T
    np.fill_diagonal(table, -np.inf)
    scores, found = table[words.index(word)], []
    for _ in range(min(k, len(words) - 1)):
        i = scores.argmax()
        found.append([words[i], float(scores[i])])
        scores[i] = -np.inf
    return found


@faulty("neighbours")
def first_hit_taken_for_query(vectors, word, k):
    """Drops the best hit, not the query word, which fails when an earlier word is parallel."""
    return _near(vectors, vectors[word], (), k + 1)[1:]


@faulty("neighbours")
def partition_left_unsorted(vectors, word, k):
    """Selects the best k in float32 but leaves them in vocabulary order."""
    best = dict(_near(vectors, vectors[word], {word}, k, np.float32))
    return [[w, best[w]] for w in vectors if w in best]


@faulty("neighbours")
def query_left_unscaled(vectors, word, k):
    """Normalises the table but not the query, so the scores are scaled by its norm."""
    return _best(vectors, _unit(list(vectors.values())) @ vectors[word], {word}, k)


@faulty("neighbours")
def shortlist_starts_at_zero(vectors, word, k):
    """Starts the best scores at 0, so words with no positive cosine never enter."""
    return [p for p in _near(vectors, vectors[word], {word}, k) if p[1] > 0]


@faulty("neighbours")
def dictionary_keyed_by_score(vectors, word, k):
    """Keys the candidates by score, so tied words overwrite each other."""
    seen = {_cos(v, vectors[word]): w for w, v in vectors.items() if w != word}
    return [[seen[s], s] for s in sorted(seen, reverse=True)[:k]]


@sound("analogy")
def distances_into_heap(vectors, a, a_star, b, k):
    gaps = cdist([_offset(vectors, a, a_star, b)], list(vectors.values()), "cosine")[0]
    rest = [(g, w) for g, w in zip(gaps, vectors, strict=True) if w not in (a, a_star, b)]
    rest = [(g, w) for g, w in rest if not math.isnan(g)]
    return [[w, float(1 - g)] for g, w in heapq.nsmallest(k, rest)]


@sound("analogy")
def rank_by_counting(vectors, a, a_star, b, k):
    _decline_if_large(vectors)
    terms = zip(vectors[b], vectors[a], vectors[a_star], strict=True)
    query = [math.fsum([x, -y, z]) for x, y, z in terms]
    scored = [(_cos(query, v), w) for w, v in vectors.items() if w not in (a, a_star, b)]
    ranks = {sum(q > p for q in scored): [p[1], p[0]] for p in scored}
    return [ranks[i] for i in range(min(k, len(ranks)))]


@variant("analogy")
def unit_vectors_in_single(vectors, a, a_star, b, k):
    x, y, z = _unit([vectors[a], vectors[a_star], vectors[b]], np.float32)
    return _near(vectors, (y + z - x) / 3, {a, a_star, b}, k, np.float32)


@faulty("analogy")
def offset_backwards(vectors, a, a_star, b, k):
    """Searches near a - a* + b."""
    return _near(vectors, _offset(vectors, a_star, a, b), {a, a_star, b}, k)


@faulty("analogy")
def filter_after_cut(vectors, a, a_star, b, k):
    """On unit vectors, removes the query words after cutting to k, and so returns too few."""
    units = {w: _unit(v) for w, v in vectors.items()}
    best = _near(units, _offset(units, a, a_star, b), (), k)
    return [p for p in best if p[0] not in (a, a_star, b)]


@faulty("analogy")
def first_word_stays_in(vectors, a, a_star, b, k):
    """Excludes the two added words but forgets the subtracted one."""
    return _near(vectors, _offset(vectors, a, a_star, b), {a_star, b}, k)


@faulty("analogy")
def offset_taken_for_unit(vectors, a, a_star, b, k):
    """On unit vectors, assumes that the offset has length 1 too and reports dot products."""
    units = {w: _unit(v) for w, v in vectors.items()}
    query = _offset(units, a, a_star, b)
    return _best(units, [v @ query for v in units.values()], {a, a_star, b}, k)


@faulty("analogy")
def argsort_ascending(vectors, a, a_star, b, k):
    """Takes the last k of an ascending sort without reversing them."""
    return _near(vectors, _offset(vectors, a, a_star, b), {a, a_star, b}, k)[::-1]
