"""spaCy's word vectors, in a vocabulary with no trained pipeline."""

from importlib.metadata import version

from searching import Matrix

try:
    import numpy as np
    from spacy.tokens import Doc
    from spacy.vectors import Vectors
    from spacy.vocab import Vocab
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install spacy`") from None

NAME = f"spacy {version('spacy')}"
CONVENTIONS: dict[str, dict[str, str | float]] = {
    "cosine": {"precision": "float32"},
    "document_mean": {"precision": "float32"},
    "top_k": {"precision": 1e-4},  # It rounds the scores to four places.
}


def _vocabulary(vectors: dict[str, list[float]]) -> Vocab:
    vocabulary = Vocab()
    data = np.array(list(vectors.values()), np.float32)
    vocabulary.vectors = Vectors(strings=vocabulary.strings, data=data, keys=list(vectors))
    return vocabulary


def cosine(v: list[float], w: list[float]) -> object:
    vocabulary = _vocabulary({"v": v, "w": w})
    return vocabulary["v"].similarity(vocabulary["w"])


def document_mean(tokens: list[str], vectors: dict[str, list[float]]) -> object:
    return Doc(_vocabulary(vectors), tokens).vector


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    held = Vectors(data=np.array(vectors, np.float32), keys=list(range(len(vectors))))
    _, rows, scores = held.most_similar(np.array(queries, np.float32), n=k)
    return {"indices": rows, "scores": scores}
