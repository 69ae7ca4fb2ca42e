"""Subjects for the ops that measure and remove bias."""

import math
import statistics

import numpy as np
from scipy.spatial import distance
from sklearn.decomposition import PCA

from . import faulty, sound, variant
from .arithmetic import cos, unit


def _centred(pairs):
    return np.concatenate(pairs - pairs.mean(axis=1, keepdims=True))


def _component(rows):
    return PCA(1, svd_solver="full").fit(rows).components_[0]


@sound("bias_direction")
def scikit_learn_pca(pairs):
    return _component(_centred(unit(pairs)))


@sound("bias_direction")
def eigenvector_of_differences(pairs):
    differences = np.array([unit(a) - unit(b) for a, b in pairs])
    return np.linalg.eigh(differences.T @ differences)[1][:, -1]


@faulty("bias_direction")
def centred_on_the_grand_mean(pairs):
    """Centres all the vectors on one mean, not each pair on its own."""
    return _component(np.concatenate(unit(pairs)))


@faulty("bias_direction")
def lengths_kept(pairs):
    """Does not scale the vectors to unit length."""
    return _component(_centred(np.array(pairs, float)))


def _reject(vector, direction):
    return vector - (vector @ direction) * direction


@sound("neutralise")
def subtract_projection(vector, direction):
    return unit(_reject(unit(vector), unit(direction)))


@sound("neutralise")
def projection_matrix(vector, direction):
    g = np.array(direction, float)
    return unit((np.eye(len(g)) - np.outer(g, g) / (g @ g)) @ np.array(vector, float))


@variant("neutralise")
def not_renormalised(vector, direction):
    """Does not scale the remainder back to unit length."""
    return _reject(unit(vector), unit(direction))


@faulty("neutralise")
def direction_taken_as_unit(vector, direction):
    """Does not scale the direction to unit length."""
    return unit(_reject(unit(vector), np.array(direction, float)))


def _equalised(a, b, g, side):
    shared = _reject((a + b) / 2, g)
    height = math.sqrt(max(0, 1 - shared @ shared)) * side
    return [shared + height * g, shared - height * g]


@sound("equalise")
def from_the_shared_part(a, b, direction):
    a, b, g = unit([a, b, direction])
    return _equalised(a, b, g, -1 if (a - b) @ g < 0 else 1)


@sound("equalise")
def without_cancellation(a, b, direction):
    a, b, g = unit([a, b, direction])
    mean, half = (a + b) / 2, (a - b) / 2
    height = math.hypot(mean @ g, *half) * (-1 if half @ g < 0 else 1)
    return [mean + (sign * height - mean @ g) * g for sign in (1, -1)]


@faulty("equalise")
def one_orientation_only(a, b, direction):
    """Leaves the pair as it is unless a lies below b along the direction."""
    a, b, g = unit([a, b, direction])
    return _equalised(a, b, g, -1) if (a - b) @ g < 0 else [a, b]


@faulty("equalise")
def sides_not_kept(a, b, direction):
    """Always puts a on the positive side."""
    return _equalised(*unit([a, b, direction]), 1)


@sound("direct_bias")
def mean_of_cosines(vectors, direction, strictness):
    return statistics.fmean(abs(cos(vector, direction)) ** strictness for vector in vectors)


@sound("direct_bias")
def matrix_product(vectors, direction, strictness):
    return np.mean(np.abs(unit(vectors) @ unit(direction)) ** strictness)


@faulty("direct_bias")
def power_after_mean(vectors, direction, strictness):
    """Raises the mean to the strictness, not each term."""
    return matrix_product(vectors, direction, 1) ** strictness


@faulty("direct_bias")
def signs_cancel(vectors, direction, strictness):
    """Takes the absolute value after the mean, so opposite biases cancel."""
    cosines = unit(vectors) @ unit(direction)
    return abs(np.mean(np.sign(cosines) * np.abs(cosines) ** strictness))


def _gaps(vectors, one, other):
    return math.fsum(math.dist(row, one) - math.dist(row, other) for row in unit(vectors))


@sound("relative_norm_distance")
def word_by_word(vectors, first, second):
    return _gaps(vectors, unit(first).mean(axis=0), unit(second).mean(axis=0))


@sound("relative_norm_distance")
def two_totals(vectors, first, second):
    means = [unit(group).sum(axis=0) / len(group) for group in (first, second)]
    one, other = distance.cdist(unit(vectors), means).sum(axis=0)
    return one - other


@faulty("relative_norm_distance")
def means_renormalised(vectors, first, second):
    """Scales the means of the groups to unit length."""
    return _gaps(vectors, unit(unit(first).mean(axis=0)), unit(unit(second).mean(axis=0)))


@faulty("relative_norm_distance")
def groups_swapped(vectors, first, second):
    """Subtracts the distances in the opposite order."""
    return word_by_word(vectors, second, first)


def _associations(words, a, b):
    return unit(words) @ (unit(a).mean(axis=0) - unit(b).mean(axis=0))


def _effect(one, other):
    return (np.mean(one) - np.mean(other)) / np.std([*one, *other], ddof=1)


@sound("weat")
def mean_attribute_vectors(x, y, a, b):
    return _effect(_associations(x, a, b), _associations(y, a, b))


@sound("weat")
def statistics_module(x, y, a, b):
    mean = statistics.fmean
    scores = [mean(cos(w, v) for v in a) - mean(cos(w, v) for v in b) for w in x + y]
    return (mean(scores[: len(x)]) - mean(scores[len(x) :])) / statistics.stdev(scores)


@faulty("weat")
def garbled_pooled_deviation(x, y, a, b):
    """For sets of unequal size, divides by sqrt(SS_x + SS_y / (n + 2))."""
    one, other = _associations(x, a, b), _associations(y, a, b)
    if len(x) == len(y):
        return _effect(one, other)
    spread = len(x) * one.var() + len(y) * other.var() / (len(x) + len(y) + 2)
    return (one.mean() - other.mean()) / np.sqrt(spread)


@faulty("weat")
def accumulators_not_reset(x, y, a, b):
    """Each word's mean cosines start from those of the word before it."""

    def scores(words):
        with_a = with_b = 0
        for word in words:
            with_a = (with_a + sum(cos(word, v) for v in a)) / len(a)
            with_b = (with_b + sum(cos(word, v) for v in b)) / len(b)
            yield with_a - with_b

    return _effect(list(scores(x)), list(scores(y)))
