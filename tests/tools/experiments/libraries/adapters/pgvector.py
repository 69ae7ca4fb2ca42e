"""pgvector, without an index. PGHOST names the server, and VECTOR_TYPE is `vector` or `halfvec`."""

import json
import os

import psycopg

TYPE = os.environ["VECTOR_TYPE"]
PRECISION = {"precision": {"vector": "float32", "halfvec": "float16"}[TYPE]}
CONVENTIONS = {
    "cosine": PRECISION | {"result": "distance"},
    "top_k": PRECISION | {"result": "distance"},
    "euclidean": PRECISION,
    "mean_pool": PRECISION,
}

database = psycopg.connect(autocommit=True)
database.execute("CREATE EXTENSION IF NOT EXISTS vector")


def _rows(query, *values):
    try:
        return database.execute(query, [json.dumps(value) for value in values]).fetchall()
    except psycopg.errors.ProgramLimitExceeded as error:  # It takes 16,000 dimensions at most.
        raise NotImplementedError(str(error)) from None


def cosine(v, w):
    return _rows(f"SELECT %s::{TYPE} <=> %s::{TYPE}", v, w)[0][0]


def euclidean(v, w):
    return _rows(f"SELECT %s::{TYPE} <-> %s::{TYPE}", v, w)[0][0]


def top_k(queries, vectors, k):
    nearest = f"""
        SELECT row - 1, numbers::{TYPE} <=> %s::{TYPE} AS distance
        FROM json_array_elements_text(%s::json) WITH ORDINALITY AS held(numbers, row)
        ORDER BY distance LIMIT %s::int
    """
    found = [_rows(nearest, query, vectors, k) for query in queries]
    return {
        "indices": [[row for row, _ in hits] for hits in found],
        "scores": [[distance for _, distance in hits] for hits in found],
    }


def mean_pool(batch, mask):
    mean = f"""
        SELECT avg(numbers::{TYPE})::real[]
        FROM ROWS FROM (json_array_elements_text(%s::json), json_array_elements_text(%s::json))
            AS item(numbers, kept)
        WHERE kept = '1'
    """
    nulls = [None] * len(batch[0][0])  # The mean of no rows is one NULL.
    return [_rows(mean, item, kept)[0][0] or nulls for item, kept in zip(batch, mask)]
