"""rank_bm25's BM25Okapi. A term's weight in a document is its score as a query."""

from importlib.metadata import version

from searching import weights_from_scores

try:
    from rank_bm25 import BM25Okapi
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install rank-bm25`") from None

NAME = f"rank-bm25 {version('rank-bm25')}"


def tfidf(documents: list[list[str]]) -> object:
    return weights_from_scores(BM25Okapi(documents).get_scores, documents)
