"""Faiss: exact search by inner product, on vectors that it has normalised."""

from importlib.metadata import version

from searching import Hits, Matrix, as_top_k, nearest_words

try:
    import faiss
    import numpy as np
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install faiss-cpu`") from None

NAME = f"faiss-cpu {version('faiss-cpu')}"
CONVENTIONS = {op: {"precision": "float32"} for op in ("top_k", "neighbours")}

NO_ROW = -1  # It fills up a list with this, when it finds fewer than k.


def search(queries: Matrix, vectors: Matrix, k: int, kind: str = "Flat") -> list[Hits]:
    """`kind` is written as for Faiss's index factory."""
    asked, held = np.array(queries, np.float32), np.array(vectors, np.float32)
    faiss.normalize_L2(asked)
    faiss.normalize_L2(held)
    index = faiss.index_factory(held.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
    index.train(held)
    index.add(held)
    return [
        [(row, score) for row, score in zip(rows, scores) if row != NO_ROW]
        for scores, rows in zip(*index.search(asked, k))
    ]


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k(search(queries, vectors, k))


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> object:
    return nearest_words(search, vectors, word, k)
