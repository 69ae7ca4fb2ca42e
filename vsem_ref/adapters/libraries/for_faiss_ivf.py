"""Faiss: n rows in √n cells. By default it searches only the query's own cell."""

from math import isqrt

import for_faiss
from searching import Matrix, as_top_k

NAME = for_faiss.NAME
CONVENTIONS = {"top_k": {"precision": "float32", "recall": 0.3}}


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k(for_faiss.search(queries, vectors, k, f"IVF{isqrt(len(vectors))},Flat"))
