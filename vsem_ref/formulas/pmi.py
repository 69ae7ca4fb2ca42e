"""Pointwise mutual information: do a word and a context meet more often than by chance?

    PMI(w, c) = log2( P(w,c) / (P(w) · Pα(c)) )        PPMI(w, c) = max(PMI(w, c), 0)

A table of counts has a row for each word w and a column for each context c.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Matrix, Vector

Key = TypeVar("Key")  # a word, or the index of a row or column


def pmi(counts: Matrix, alpha: float = 1, base: float = 2) -> list[list[float]]:
    """log2(P(w,c) / (P(w) Pα(c))) for each cell. A pair that never meets gets −∞.

    >>> pmi([[3, 0], [0, 3]])
    [[1.0, -inf], [-inf, 1.0]]
    """
    counts, base = checks.table("counts", counts), checks.base("base", base)
    p_joint = joint_probabilities(counts)
    p_word = word_probabilities(counts)
    p_context = context_probabilities(counts, alpha)
    return [
        [logarithm(ratio(p_wc, p_w, p_c), base) for p_wc, p_c in zip(row, p_context)]
        for row, p_w in zip(p_joint, p_word)
    ]


def ppmi(counts: Matrix, alpha: float = 1, base: float = 2, shift: float = 0) -> list[list[float]]:
    """max(PMI − shift, 0): evidence that two words avoid each other is too weak to keep.

    >>> ppmi([[3, 0], [0, 3]])
    [[1.0, 0.0], [0.0, 1.0]]
    """
    shift = checks.number("shift", shift)
    return [[max(0.0, x - shift) for x in row] for row in pmi(counts, alpha, base)]


def pointwise(joint: float, word: float, context: float, base: float = 2) -> float:
    """The PMI of one pair, from probabilities that are already known.

    >>> round(pointwise(0.02, 0.05, 0.1, base=math.e), 2)  # sunny and weather
    1.39
    """
    for name, probability in ("joint", joint), ("word", word), ("context", context):
        checks.number(name, probability)
    if not (0 <= joint <= 1 and 0 < word <= 1 and 0 < context <= 1):
        raise ValueError(
            f"need 0 ≤ joint ≤ 1 and 0 < word, context ≤ 1, not {joint}, {word} and {context}"
        )
    return logarithm(ratio(joint, word, context), checks.base("base", base))


def token_pmi(together: float, word: float, context: float, tokens: int, base: float = 2) -> float:
    """The slides' PMI of one pair, in which each probability is a count over the corpus's length.

    >>> round(token_pmi(together=20, word=50, context=30, tokens=1000), 2)  # data and science
    3.74
    """
    n = checks.positive("tokens", checks.integer("tokens", tokens, least=1))
    # `together` may exceed n, because a wide window puts each token in several pairs.
    (together,) = checks.counts("together", [checks.number("together", together)])
    for name, count in ("word", word), ("context", context):
        if not 1 <= checks.number(name, count) <= n:
            raise ValueError(f"{name} must be a count from 1 to {tokens}, not {count}")
    return logarithm(ratio(together / n, word / n, context / n), checks.base("base", base))


def joint_probabilities(counts: Matrix) -> list[list[float]]:
    """P(w,c): each cell's share of the whole table.

    >>> joint_probabilities([[1, 3], [0, 4]])
    [[0.125, 0.375], [0.0, 0.5]]
    """
    total = math.fsum(map(math.fsum, counts))
    return [[_share(count, total) for count in row] for row in counts]


def word_probabilities(counts: Matrix) -> list[float]:
    """P(w): each row's share of the whole table.

    >>> word_probabilities([[1, 3], [0, 4]])
    [0.5, 0.5]
    """
    row_sums = [math.fsum(row) for row in counts]
    total = math.fsum(row_sums)
    return [_share(row_sum, total) for row_sum in row_sums]


def context_probabilities(counts: Matrix, alpha: float = 1) -> list[float]:
    """Pα(c): each column's share of the whole table, smoothed unless α is 1.

    >>> context_probabilities([[1, 1], [0, 2]])
    [0.25, 0.75]
    """
    return _smoothed_contexts([math.fsum(column) for column in zip(*counts)], alpha)


def smoothed(counts: Vector, alpha: float) -> list[float]:
    """Pα(c) = n(c)^α / Σ n(c′)^α. An α below 1 moves probability to the rare.

    >>> [round(p, 2) for p in smoothed([0.99, 0.01], alpha=0.75)]
    [0.97, 0.03]
    """
    alpha = checks.positive("alpha", alpha)
    powers = [math.pow(count, alpha) for count in _at_most_one(counts)]
    total = math.fsum(powers)
    return [power / total for power in powers]


def ratio(joint: float, word: float, context: float) -> float:
    """P(w,c) / (P(w) P(c)): how many times more often the pair meets than it would by chance.

    >>> ratio(0.25, 0.5, 0.125)
    4.0
    """
    # Dividing twice, because the product of two tiny probabilities could round to 0.
    return joint / word / context if joint else 0.0


def logarithm(x: float, base: float = 2) -> float:
    """The logarithm to any base, with log 0 = −∞.

    >>> logarithm(8), logarithm(0)
    (3.0, -inf)
    """
    return math.log2(x) / math.log2(base) if x else -math.inf


def sparse_pmi(
    counts: Mapping[Key, Mapping[Key, float]], alpha: float = 1, base: float = 2
) -> dict[Key, dict[Key, float]]:
    """PMI for a real vocabulary, where most pairs never meet. Those are left out, in and out.

    >>> sparse_pmi({"ice": {"cold": 3}, "steam": {"hot": 3}})
    {'ice': {'cold': 1.0}, 'steam': {'hot': 1.0}}
    """
    counts, base = checks.sparse_table("counts", counts), checks.base("base", base)
    row_sums = {w: math.fsum(row.values()) for w, row in counts.items()}
    column_sums = _column_sums(counts)
    total = math.fsum(row_sums.values())
    p_word = {w: _share(row_sum, total) for w, row_sum in row_sums.items()}
    p_context = dict(zip(column_sums, _smoothed_contexts(list(column_sums.values()), alpha)))
    return {
        w: {
            c: logarithm(ratio(count / total, p_word[w], p_context[c]), base)
            for c, count in row.items()
            if count
        }
        for w, row in counts.items()
    }


def sparse_ppmi(
    counts: Mapping[Key, Mapping[Key, float]], alpha: float = 1, base: float = 2, shift: float = 0
) -> dict[Key, dict[Key, float]]:
    """max(PMI − shift, 0), keeping only the cells above 0."""
    rows, shift = sparse_pmi(counts, alpha, base), checks.number("shift", shift)
    return {w: {c: x - shift for c, x in row.items() if x > shift} for w, row in rows.items()}


def _column_sums(counts: Mapping[Key, Mapping[Key, float]]) -> dict[Key, float]:
    columns: defaultdict[Key, list[float]] = defaultdict(list)
    for row in counts.values():
        for c, count in row.items():
            columns[c].append(count)
    return {c: math.fsum(column) for c, column in columns.items()}


def _share(count: float, total: float) -> float:
    """count / total, which is 0 in a table of zeros."""
    return count / total if count else 0.0


def _smoothed_contexts(column_sums: Vector, alpha: float) -> list[float]:
    """`smoothed`, for a table that may be all zeros, with results that are safe to divide by."""
    alpha = checks.positive("alpha", alpha)
    if not any(column_sums):
        return [0.0] * len(column_sums)
    p_context = smoothed(column_sums, alpha)
    if any(count and p < checks.LEAST_PROBABILITY for count, p in zip(column_sums, p_context)):
        raise ValueError(f"with an alpha of {alpha}, the rarest context's probability underflows")
    return p_context


def _at_most_one(counts: Vector) -> list[float]:
    """Counts in the same proportions, so small that no power of them overflows."""
    counts = checks.counts("counts", counts)
    largest = max(counts, default=0)
    if largest == 0:
        raise ValueError("counts has no count above 0")
    return [count / largest for count in counts]
