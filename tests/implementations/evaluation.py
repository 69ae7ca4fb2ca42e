"""Subjects for `spearman`, `dat` and `average_precision`."""

import itertools
from fractions import Fraction

import numpy as np
from scipy import stats
from scipy.spatial import distance

from . import faulty, sound, variant
from .arithmetic import cos, unit


def _centred_ranks(values):
    """Twice the distance of each mean rank from the middle rank."""
    return [sum((value > other) - (value < other) for other in values) for value in values]


@sound("spearman")
def scipy_spearman(x, y):
    return stats.pearsonr(stats.rankdata(x), stats.rankdata(y))[0]


@sound("spearman")
def counted_ranks(x, y):
    return cos(_centred_ranks(x), _centred_ranks(y))


@faulty("spearman")
def shortcut_with_ties(x, y):
    """Uses the formula with squared rank differences, which does not hold with ties."""
    squares = np.sum((stats.rankdata(x) - stats.rankdata(y)) ** 2)
    return 1 - 6 * squares / (len(x) * (len(x) ** 2 - 1))


@faulty("spearman")
def sort_order_as_ranks(x, y):
    """Correlates the indices that sort the values instead of the ranks."""
    return np.corrcoef(np.argsort(x, kind="stable"), np.argsort(y, kind="stable"))[0, 1]


@sound("dat")
def loop_over_pairs(vectors):
    return 100 * sum(1 - cos(v, w) for v, w in itertools.combinations(vectors[:7], 2)) / 21


@sound("dat")
def from_the_resultant(vectors):
    resultant = unit(vectors[:7]).sum(axis=0)
    return 100 * (49 - resultant @ resultant) / 42


@faulty("dat")
def all_words_scored(vectors):
    """Scores all the vectors, not the first seven."""
    return 100 * distance.pdist(np.array(vectors, float), "cosine").mean()


@faulty("dat")
def diagonal_included(vectors):
    """Averages all 49 cells of the distance matrix, the zero diagonal too."""
    rows = unit(vectors[:7])
    return 100 * np.mean(1 - rows @ rows.T)


def _precisions(ranking, relevant):
    ranks = [rank for rank, item in enumerate(ranking, 1) if item in relevant]
    return [Fraction(hits, rank) for hits, rank in enumerate(ranks, 1)]


@sound("average_precision")
def exact_fractions(ranking, relevant):
    return float(sum(_precisions(ranking, relevant)) / len(relevant))


@sound("average_precision")
def cumulative_hits(ranking, relevant):
    hits = np.array([item in relevant for item in ranking], float)
    return hits @ (hits.cumsum() / np.arange(1, len(hits) + 1)) / len(relevant)


@variant("average_precision")
def divides_by_retrieved(ranking, relevant):
    """Divides by the number of relevant items that were retrieved."""
    precisions = _precisions(ranking, relevant)
    return float(sum(precisions) / max(len(precisions), 1))


@faulty("average_precision")
def reciprocal_ranks(ranking, relevant):
    """Adds 1/rank for each hit, forgetting the hits before it."""
    return sum(1 / rank for rank, item in enumerate(ranking, 1) if item in relevant) / len(relevant)
