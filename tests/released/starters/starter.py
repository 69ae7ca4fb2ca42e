"""An adapter for `vsem check`. Each function is named after an op; call your own code in it.

`vsem cases` shows the arguments of every op. Raise NotImplementedError for what you do not support.
"""

import math
from collections import Counter

CONVENTIONS = {"cosine": {"precision": "float64"}}


def cosine(v: list[float], w: list[float]) -> float:
    return sum(x * y for x, y in zip(v, w)) / (math.hypot(*v) * math.hypot(*w))


def tfidf(documents: list[list[str]]) -> list[dict[str, float]]:
    df = Counter(term for document in documents for term in set(document))
    return [
        {
            term: math.log10(count + 1) * math.log10(len(documents) / df[term])
            for term, count in Counter(document).items()
        }
        for document in documents
    ]
