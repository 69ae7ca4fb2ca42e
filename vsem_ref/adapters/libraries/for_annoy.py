"""Annoy: one tree, searched to the end so that the result is exact."""

from importlib.metadata import version

from searching import Hits, Matrix, as_top_k, nearest_words

try:
    from annoy import AnnoyIndex
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install annoy`") from None

NAME = f"annoy {version('annoy')}"
CONVENTIONS = {op: {"precision": "float32", "result": "chord"} for op in ("top_k", "neighbours")}


def _search(queries: Matrix, vectors: Matrix, k: int) -> list[Hits]:
    index = AnnoyIndex(len(vectors[0]), "angular")
    for i, vector in enumerate(vectors):
        index.add_item(i, vector)
    index.build(1, n_jobs=1)
    return [
        zip(*index.get_nns_by_vector(query, k, search_k=len(vectors), include_distances=True))
        for query in queries
    ]


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k(_search(queries, vectors, k))


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> object:
    return nearest_words(_search, vectors, word, k)
