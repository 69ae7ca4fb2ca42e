"""PMI and PPMI."""

import math
from collections import Counter
from itertools import chain
from math import inf, nan

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from nltk.metrics import BigramAssocMeasures
from sklearn.metrics import mutual_info_score

from tests.formulas import exact
from tests.formulas.support import (
    alphas,
    close,
    counts,
    matrices,
    numbers,
    refusals,
    ulps,
    vectors,
)
from tests.tools.experiments import corpora as real
from tests.tools.experiments.plays import contexts
from vsem_ref import cooccurrence
from vsem_ref.formulas.pmi import (
    context_probabilities,
    joint_probabilities,
    pmi,
    pointwise,
    ppmi,
    smoothed,
    sparse_pmi,
    sparse_ppmi,
    token_pmi,
    word_probabilities,
)

tables, bases = matrices(counts), st.sampled_from([2, math.e, 10])


@given(tables, alphas, bases, numbers)
@example([[0, 0]], 1, 2, 0)
def test_agreement_with_mpmath(table, alpha, base, shift):
    assert ulps(pmi(table, alpha, base), exact.pmi(table, alpha, base)) <= 8
    assert close(ppmi(table, alpha, base, shift), exact.ppmi(table, alpha, base, shift), 1e-14)
    assert ulps([pmi(table), ppmi(table)], [exact.pmi(table), exact.ppmi(table)]) <= 8


@given(tables, alphas, st.sampled_from([1e-200, 0.1, 7, 1e200]))
def test_scale_and_transposition(table, alpha, times):
    assert close(pmi(np.multiply(table, float(times)), alpha), pmi(table, alpha))
    assert close(np.transpose(pmi(np.transpose(table))), pmi(table))


@given(vectors(3, st.integers(1, 30_000)), vectors(2, st.integers(1, 30_000)))
def test_independence_gives_zero(left, right):
    assert ulps(pmi(np.outer(left, right)), np.zeros((3, 2))) <= 4


@given(matrices(st.integers(1, 99)))
def test_agreement_with_nltk_and_mutual_information(table):
    n, ours = np.array(table), pmi(table)
    assert close(ours[0][0], BigramAssocMeasures.pmi(n[0, 0], (n[0].sum(), n[:, 0].sum()), n.sum()))
    information = np.average(pmi(table, base=math.e), weights=n)
    assert close(information, mutual_info_score(None, None, contingency=n))


@given(tables)
@example([[1, 1], [1, 1]])
def test_sparse_rows_hold_the_cells_that_matter(table):
    def cells(matrix, least):
        return {i: {j: x for j, x in enumerate(row) if x > least} for i, row in enumerate(matrix)}

    assert close(sparse_pmi(cells(table, -1)), cells(pmi(table), -inf))
    assert sparse_ppmi(cells(table, 0)) == cells(ppmi(table), 0)


@given(vectors(4, counts).filter(any), alphas)
@example([1e300, 1e299, 0, 0], 2)
def test_smoothing_is_a_distribution_in_the_same_order(found, alpha):
    p = smoothed(found, alpha)
    assert ulps([p, math.fsum(p)], [exact.noise_distribution(found, alpha), 1]) <= 4
    assert [x for _, x in sorted(zip(found, p))] == sorted(p)


@given(tables.filter(np.any))
def test_the_marginals_are_the_sums_of_the_joint_probabilities(table):
    joint = np.divide(table, np.sum(table))
    assert close(joint_probabilities(table), joint)
    assert close(word_probabilities(table), joint.sum(1))
    assert close(context_probabilities(table), joint.sum(0))


@given(st.integers(1, 2000), st.integers(1, 1000), st.integers(1, 1000))
def test_the_slides_pmi_is_nltks(together, word, context):
    expected = BigramAssocMeasures.pmi(together, (word, context), 1000)
    assert close(token_pmi(together, word, context, 1000), expected)
    assert close(token_pmi(together, word, context, 1000, base=math.e), expected * math.log(2))
    assert token_pmi(0, word, context, 1000) == -inf


def test_the_ends_of_the_range():
    assert (pointwise(0, 1, 1), pointwise(1, 1, 1)) == (-inf, 0)
    assert pointwise(0.5, 0.5, 0.5, base=0.5) == -1
    assert pointwise(2**-700, 2**-700, 2**-700) == 700
    assert pmi([]) == ppmi([]) == []


def test_tiny_counts_are_in_range_if_all_of_them_are_tiny():
    table = [[3e-305, 1e-305], [1e-305, 3e-305]]
    assert close(pmi(table), exact.pmi(table))


test_refusals = refusals(
    *[("need 0 ≤ joint ≤ 1", pointwise, *bad) for bad in [(-0.1, 1, 1), (1.1, 1, 1)]],
    *[("joint must be a finite number", pointwise, bad, 1, 1) for bad in (nan, "0.1")],
    ("word must be a finite number", pointwise, 0, nan, 1),
    ("context must be a finite number", pointwise, 0, 1, nan),
    ("tokens must be", token_pmi, 0, 1, 1, 0),
    ("together holds a negative", token_pmi, -1, 1, 1, 9),
    ("word must be a count from 1 to 9", token_pmi, 1, 0, 1, 9),
    ("context must be a count from 1 to 9", token_pmi, 1, 1, 10, 9),
    ("base must be", token_pmi, 1, 1, 1, 9, 1),
    *[("word, context ≤ 1", pointwise, 0, *bad) for bad in [(0, 1), (1.1, 1), (1, 0), (1, 1.1)]],
    *[("base must be", pointwise, 1, 1, 1, bad) for bad in (0, 1, inf, nan)],
    ("alpha must be", smoothed, [1], 0),
    ("counts holds a negative", smoothed, [1, -1], 1),
    *[("no count above 0", smoothed, bad, 1) for bad in ([], [0])],
    ("alpha must be", pmi, [[0]], -1),
    ("counts[1] holds a negative", pmi, [[1], [-1]]),
    ("counts[1] has length", ppmi, [[1], [1, 2]]),
    ("shift must be", ppmi, [[1]], 1, 2, nan),
    *[("out of a float's range", pmi, bad) for bad in ([[1e-200], [1e200]], [[1e308, 1e308]])],
    ("out of a float's range", sparse_pmi, {"a": {"a": 1e308, "b": 1e308}}),
    ("probability underflows", pmi, [[1, 10**9]], 40),
    ("counts must map", sparse_pmi, [[1]]),
)


def test_stop_words_fall_away(data):
    plays = list(real.plays().values())[:10]
    table, frequency = cooccurrence(plays, 2), Counter(chain(*plays))
    assert contexts(table, frequency)[0] > 0.8 and contexts(sparse_ppmi(table), frequency)[0] < 0.05
