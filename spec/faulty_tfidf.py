"""A tf-idf with one mistake in it, to show what `vsem check` reports."""

from collections import Counter
from math import log10


def tfidf(documents):
    df = Counter(term for document in documents for term in set(document))
    idf = {term: log10(len(documents) // n) for term, n in df.items()}
    return [{t: log10(c + 1) * idf[t] for t, c in Counter(d).items()} for d in documents]
