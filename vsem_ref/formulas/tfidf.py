"""tf-idf: a term matters when it is frequent in this document and rare in the others.

w(t, d) = tf · idf = log10(count(t, d) + 1) · log10(N / df(t))
"""

import math
from collections.abc import Callable, Mapping, Sequence

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document, document_frequencies, term_counts

Tf = Callable[[float], float]
Idf = Callable[[int, int], float]


def log_tf(count: float) -> float:
    """log10(count + 1): the hundredth use of a term says less than the first.

    >>> log_tf(0), log_tf(9), log_tf(99)
    (0.0, 1.0, 2.0)
    """
    return math.log10(count + 1)


def raw_tf(count: float) -> float:
    """The count itself, as on the slides."""
    return count


def log_idf(document_frequency: float, documents: float) -> float:
    """log10(N / df): 0 for a term in every document, largest for a term in one.

    >>> round(log_idf(1, 37), 2)  # "Romeo" is in one of Shakespeare's 37 plays
    1.57
    """
    return math.log10(documents / document_frequency)


def tfidf_weight(count: float, document_frequency: int, documents: int) -> float:
    """tf · idf for one term, from a given df and N.

    >>> round(tfidf_weight(4, document_frequency=100, documents=1000), 2)
    0.7
    """
    (count,) = checks.counts("count", [count])
    checks.integer("documents", documents, least=1)
    checks.integer("document_frequency", document_frequency, 1, documents)
    return log_tf(count) * log_idf(document_frequency, documents)


def idf_table(bags: Sequence[Mapping[str, float]], idf: Idf = log_idf) -> dict[str, float]:
    """The idf of every term in a corpus. N counts empty documents too."""
    return {term: idf(df, len(bags)) for term, df in document_frequencies(bags).items()}


def weigh(bag: Mapping[str, float], idfs: Mapping[str, float], tf: Tf = log_tf) -> dict[str, float]:
    """tf · idf for a bag from outside the corpus, such as a query. New terms are left out.

    >>> weigh({"romeo": 9, "laptop": 1}, {"romeo": 1.57})
    {'romeo': 1.57}
    """
    return {term: tf(count) * idfs[term] for term, count in bag.items() if term in idfs}


def tfidf(
    documents: Sequence[Document], tf: Tf = log_tf, idf: Idf = log_idf
) -> list[dict[str, float]]:
    """log10(count + 1) · log10(N / df) for each term of each document.

    >>> [round(w, 3) for w in tfidf([["good", "romeo"], ["good"]])[0].values()]
    [0.0, 0.091]
    """
    bags = term_counts(documents)
    idfs = idf_table(bags, idf)
    return [{term: tf(count) * idfs[term] for term, count in bag.items()} for bag in bags]
