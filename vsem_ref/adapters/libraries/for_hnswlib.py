"""hnswlib, with the default graph and effort."""

from importlib.metadata import version

from searching import Matrix

try:
    import hnswlib
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install hnswlib`") from None

NAME = f"hnswlib {version('hnswlib')}"
CONVENTIONS = {"top_k": {"precision": "float32", "result": "distance", "recall": 0.9}}


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    index = hnswlib.Index("cosine", len(vectors[0]))
    index.init_index(len(vectors))
    index.add_items(vectors, num_threads=1)  # With more, each run builds another graph.
    rows, distances = index.knn_query(queries, k, num_threads=1)
    return {"indices": rows, "scores": distances}
