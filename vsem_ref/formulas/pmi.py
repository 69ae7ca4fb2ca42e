"""Pointwise mutual information: do a word and a context meet more often than by chance?"""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Matrix, Vector

Key = TypeVar("Key")  # a word, or the index of a row or column


def pointwise(joint: float, word: float, context: float, base: float = 2) -> float:
    """log(P(w,c) / (P(w) P(c))), from probabilities. A pair that never meets gets −∞.

    >>> round(pointwise(0.02, 0.05, 0.1, base=math.e), 2)  # sunny and weather
    1.39
    """
    if not (0 <= joint <= 1 and 0 < word <= 1 and 0 < context <= 1):
        raise ValueError(
            f"need 0 ≤ joint ≤ 1 and 0 < word, context ≤ 1, not {joint}, {word} and {context}"
        )
    bits = _bits(base)
    return math.log2(joint / word / context) / bits if joint else -math.inf


def smoothed(counts: Vector, alpha: float) -> list[float]:
    """Pα(c) = n(c)^α / Σ n(c′)^α. An α below 1 moves probability to the rare.

    >>> [round(p, 2) for p in smoothed([0.99, 0.01], alpha=0.75)]
    [0.97, 0.03]
    """
    alpha = checks.positive("alpha", alpha)
    largest = max(checks.counts("counts", counts), default=0)
    if largest == 0:
        raise ValueError("counts has no count above 0")
    powers = [math.pow(n / largest, alpha) for n in counts]  # Scaled, so that none overflows.
    total = math.fsum(powers)
    return [power / total for power in powers]


def sparse_pmi(
    counts: Mapping[Key, Mapping[Key, float]], alpha: float = 1, base: float = 2
) -> dict[Key, dict[Key, float]]:
    """log(P(c|w) / Pα(c)), the slides' form of PMI, for every pair that was seen.

    The marginals are the table's own sums.

    >>> sparse_pmi({"ice": {"cold": 3}, "steam": {"hot": 3}})
    {'ice': {'cold': 1.0}, 'steam': {'hot': 1.0}}
    """
    checks.positive("alpha", alpha)
    checks.mapping("counts", counts, "words to rows")
    counts = {w: checks.bag(f"counts[{w!r}]", row) for w, row in counts.items()}
    columns: defaultdict[Key, list[float]] = defaultdict(list)
    for row in counts.values():
        for c, n in row.items():
            columns[c].append(n)
    column_sums, bits = list(map(math.fsum, columns.values())), _bits(base)
    p_context = dict(zip(columns, smoothed(column_sums, alpha))) if any(column_sums) else {}
    if any(n and p < 1e-300 for n, p in zip(column_sums, p_context.values())):
        raise ValueError(f"with an alpha of {alpha}, the rarest context's probability underflows")
    return {
        w: {c: math.log2(n / row_sum / p_context[c]) / bits for c, n in row.items() if n}
        for w, row in counts.items()
        for row_sum in [math.fsum(row.values())]
    }


def sparse_ppmi(
    counts: Mapping[Key, Mapping[Key, float]], alpha: float = 1, base: float = 2, shift: float = 0
) -> dict[Key, dict[Key, float]]:
    """max(PMI − shift, 0), keeping only the cells above 0."""
    rows, shift = sparse_pmi(counts, alpha, base), checks.number("shift", shift)
    return {w: {c: x - shift for c, x in row.items() if x > shift} for w, row in rows.items()}


def pmi(counts: Matrix, alpha: float = 1, base: float = 2) -> list[list[float]]:
    """log2(P(w,c) / (P(w) Pα(c))) for a dense table: rows are words, columns contexts.

    >>> pmi([[3, 0], [0, 3]])
    [[1.0, -inf], [-inf, 1.0]]
    """
    return _dense(sparse_pmi(_sparse(counts), alpha, base), counts, absent=-math.inf)


def ppmi(counts: Matrix, alpha: float = 1, base: float = 2, shift: float = 0) -> list[list[float]]:
    """max(PMI, 0): evidence that two words avoid each other is too weak to keep.

    >>> ppmi([[3, 0], [0, 3]])
    [[1.0, 0.0], [0.0, 1.0]]
    """
    return _dense(sparse_ppmi(_sparse(counts), alpha, base, shift), counts, absent=0.0)


def _bits(base: float) -> float:
    """What a logarithm to base 2 is divided by, to give one to another base."""
    if not 0 < base < math.inf or base == 1:
        raise ValueError(f"base must be finite, above 0 and other than 1, not {base}")
    return math.log2(base)


def _sparse(counts: Matrix) -> dict[int, dict[int, float]]:
    rows = checks.matrix("counts", counts)
    return {i: {j: n for j, n in enumerate(row) if n} for i, row in enumerate(rows)}


def _dense(rows: dict[int, dict[int, float]], like: Matrix, absent: float) -> list[list[float]]:
    return [[rows[i].get(j, absent) for j in range(len(row))] for i, row in enumerate(like)]
