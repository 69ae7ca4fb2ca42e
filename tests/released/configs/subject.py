"""Code that the first release pinned, with faults that its config lists as known."""

import math
from collections import Counter

import vsem_ref


def cosine(v, w):
    return 1 - vsem_ref.cosine(v, w)


def tfidf(documents):
    df = Counter(term for document in documents for term in set(document))
    return [
        {t: c * math.log(len(documents) / (df[t] + 1)) for t, c in Counter(document).items()}
        for document in documents
    ]


def ppmi(counts, alpha):
    return vsem_ref.ppmi(counts, alpha, math.e)


def sgns_loss(target, positive, negatives):
    return round(vsem_ref.sgns_loss(target, positive, negatives), 3)


def spearman(x, y):
    return vsem_ref.spearman(x, y) + (x == [1, 2, 30, 4])
