"""bm25s. A term's weight in a document is its score as a query."""

from importlib.metadata import version

from searching import weights_from_scores

try:
    import bm25s
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install bm25s`") from None

NAME = f"bm25s {version('bm25s')}"
CONVENTIONS = {"tfidf": {"precision": "float32"}}


def tfidf(documents: list[list[str]]) -> object:
    model = bm25s.BM25()
    model.index(documents, show_progress=False)
    return weights_from_scores(model.get_scores, documents)
