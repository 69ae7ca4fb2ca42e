"""Levy and Goldberg: predicting and counting arrive at the same matrix."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document, cooccurrence
from vsem_ref.formulas.pmi import pointwise, smoothed


def sgns_optimum(
    sentences: Sequence[Document], window: int, negatives: float, alpha: float = 0.75
) -> dict[str, dict[str, float]]:
    """w·c = ln(P(w,c) / (P(w) Pα(c))) − ln k: where SGNS ends, given dimensions enough.

    Pα is the trainer's noise, so it comes from the counts of tokens. A pair that never meets is
    left out: its dot product falls for ever.

    >>> round(sgns_optimum([["a", "b"]], window=1, negatives=1)["a"]["b"], 3)  # ln 2
    0.693
    """
    table = cooccurrence(sentences, window)
    shift = math.log(checks.positive("negatives", negatives))
    tokens = Counter(chain(*sentences))
    noise = dict(zip(tokens, smoothed(list(tokens.values()), alpha)))
    totals = {w: sum(row.values()) for w, row in table.items()}
    pairs = sum(totals.values())
    return {
        w: {
            c: pointwise(n / pairs, totals[w] / pairs, noise[c], math.e) - shift
            for c, n in row.items()
        }
        for w, row in table.items()
    }
