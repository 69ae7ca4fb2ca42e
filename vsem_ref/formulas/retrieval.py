"""The vector space model of search: rank documents by their cosine with a query."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from operator import itemgetter

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document, term_counts
from vsem_ref.formulas.ranking import relevant_ranks
from vsem_ref.formulas.tfidf import Tf, idf_table, log_tf, weigh
from vsem_ref.formulas.vectors import SparseVector, norm


def searcher(
    documents: Sequence[Document], tf: Tf = log_tf
) -> Callable[[Document], list[tuple[int, float]]]:
    """A function from a query to every document's number and tf-idf cosine, the best first.

    Ties keep their order. A document that shares no weighted term with the query scores 0.

    >>> searcher([["good", "fool"], ["good", "battle"]])(["battle"])
    [(1, 1.0), (0, 0.0)]
    """
    bags = term_counts(documents)
    idfs = idf_table(bags)
    postings = defaultdict(list)  # term → the documents that hold it, so a query visits no other
    for number, bag in enumerate(bags):
        for term, weight in _unit(weigh(bag, idfs, tf)).items():
            postings[term].append((number, weight))

    def search(query: Document) -> list[tuple[int, float]]:
        checks.tokens("query", query)
        scores = [0.0] * len(bags)  # Between unit vectors, the cosine is the dot product.
        for term, wanted in _unit(weigh(Counter(query), idfs, tf)).items():
            for number, weight in postings[term]:
                scores[number] += wanted * weight
        return sorted(enumerate(scores), key=itemgetter(1), reverse=True)

    return search


def average_precision(ranking: Sequence[Hashable], relevant: Collection[Hashable]) -> float:
    """The mean, over all relevant items, of the precision at each one's rank; 0 for one not found.

    >>> round(average_precision(["a", "b", "c"], relevant=["a", "c"]), 4)  # (1/1 + 2/3) / 2
    0.8333
    """
    relevant = checks.relevant("relevant", relevant)
    ranks = relevant_ranks(ranking, relevant)
    if len(set(ranking)) < len(ranking):
        raise ValueError("ranking holds an item more than once")
    precisions = [found / rank for found, rank in enumerate(ranks, 1)]
    return math.fsum(precisions) / len(relevant)


def mean_average_precision(
    rankings: Sequence[Sequence[Hashable]], relevant: Sequence[Collection[Hashable]]
) -> float:
    """MAP: the mean of each query's average precision.

    >>> mean_average_precision([["a", "b"], ["a", "b"]], [["a"], ["b"]])
    0.75
    """
    checks.sequence("rankings", rankings, "rankings")
    checks.sequence("relevant", relevant, "each query's items")
    if not 0 < len(rankings) == len(relevant):
        raise ValueError("need at least one ranking, and the relevant items for each")
    return math.fsum(map(average_precision, rankings, relevant)) / len(rankings)


def _unit(v: SparseVector) -> dict[str, float]:
    length = norm(v.values())
    return {term: x / length for term, x in v.items() if x}
