"""USearch: exact search, on float32."""

from importlib.metadata import version

from searching import Hits, Matrix, as_top_k, nearest_words

try:
    import numpy as np
    from usearch.index import Index
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install usearch`") from None

NAME = f"usearch {version('usearch')}"
CONVENTIONS = {op: {"precision": "float32", "result": "distance"} for op in ("top_k", "neighbours")}


def _search(queries: Matrix, vectors: Matrix, k: int) -> list[Hits]:
    asked, held = np.array(queries, np.float32), np.array(vectors, np.float32)
    index = Index(ndim=held.shape[1], metric="cos", dtype="f32")
    index.add(np.arange(len(held)), held, threads=1)
    return [index.search(query, k, exact=True, threads=1).to_list() for query in asked]


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k(_search(queries, vectors, k))


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> object:
    return nearest_words(_search, vectors, word, k)
