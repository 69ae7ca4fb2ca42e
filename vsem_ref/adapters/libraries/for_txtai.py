"""txtai's BM25."""

from importlib.metadata import version

try:
    from txtai.scoring import BM25
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install txtai`") from None

NAME = f"txtai {version('txtai')}"


def tfidf(documents: list[list[str]]) -> object:
    model = BM25()
    model.index([(i, tokens, None) for i, tokens in enumerate(documents)])
    return [dict(zip(tokens, model.weights(tokens))) for tokens in documents]
