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
    k = checks.positive("negatives", negatives)
    tokens = Counter(chain.from_iterable(sentences))
    total = sum(sum(row.values()) for row in table.values())
    p_word = {w: sum(row.values()) / total for w, row in table.items()}
    p_noise = dict(zip(tokens, smoothed(list(tokens.values()), alpha)))
    return {
        w: {
            c: pointwise(count / total, p_word[w], p_noise[c], base=math.e) - math.log(k)
            for c, count in row.items()
        }
        for w, row in table.items()
    }
