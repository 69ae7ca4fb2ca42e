"""Faiss: a graph with the usual 32 links, searched with its default effort."""

import for_faiss
from searching import Matrix, as_top_k

NAME = for_faiss.NAME
CONVENTIONS = {"top_k": {"precision": "float32", "recall": 0.9}}


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k(for_faiss.search(queries, vectors, k, "HNSW32"))
