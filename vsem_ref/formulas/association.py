"""Cures for PMI's love of rare words, and GloVe's ratios of probabilities."""

import math

from vsem_ref.formulas import checks
from vsem_ref.formulas.pmi import ppmi
from vsem_ref.formulas.vectors import Matrix, SparseVector


def add_k_ppmi(counts: Matrix, k: float = 1) -> list[list[float]]:
    """PPMI after adding k to every cell, the zeros too. The marginals are taken afterwards.

    >>> [[round(x, 3) for x in row] for row in add_k_ppmi([[2, 0], [0, 2]], k=1)]
    [[0.585, 0.0], [0.0, 0.585]]
    """
    k = checks.positive("k", k)
    return ppmi([[count + k for count in row] for row in checks.table("counts", counts)])


def shifted_ppmi(counts: Matrix, negatives: float, alpha: float = 1) -> list[list[float]]:
    """max(PMI − ln k, 0), in nats: the positive part of what SGNS learns with k negatives.

    >>> [round(x, 3) for x in shifted_ppmi([[1, 0], [0, 9]], negatives=5)[0]]  # ln 10 − ln 5
    [0.693, 0.0]
    """
    k = checks.positive("negatives", negatives)
    return ppmi(counts, alpha, base=math.e, shift=math.log(k))


def conditional(row: SparseVector, probe: str) -> float:
    """P(k | i): the share of word i's contexts that are the word k.

    >>> conditional({"solid": 1, "water": 3}, "solid")
    0.25
    """
    row = checks.bag("row", row)
    total = math.fsum(row.values())
    if total == 0:
        raise ValueError("the row has no count above 0")
    return row.get(probe, 0) / total


def probability_ratio(first: SparseVector, second: SparseVector, probe: str) -> float:
    """P(k | i) / P(k | j): far from 1 only when the probe k tells the two words apart.

    >>> probability_ratio({"solid": 2, "water": 2}, {"solid": 1, "water": 7}, "solid")
    4.0
    """
    p, q = conditional(first, probe), conditional(second, probe)
    if p == q == 0:
        raise ValueError(f"neither word is seen with {probe!r}")
    return p / q if q else math.inf
