"""DuckDB, on lists of DOUBLE."""

import json
from importlib.metadata import version

from searching import Matrix, as_top_k

try:
    import duckdb
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install duckdb`") from None

NAME = f"duckdb {version('duckdb')}"
CONVENTIONS = {"top_k": {"result": "distance"}}

_DATABASE = duckdb.connect(config={"autoinstall_known_extensions": False})
_OF_A_PAIR = "SELECT {}($1::JSON::DOUBLE[], $2::JSON::DOUBLE[])"
_NEAREST = """
    SELECT row - 1, list_cosine_distance(vector, $1::JSON::DOUBLE[]) AS distance
    FROM held ORDER BY distance LIMIT $2
"""


def _run(query: str, *values: object) -> duckdb.DuckDBPyConnection:
    """Lists go in as JSON, which it reads far sooner than Python's own."""
    texts = [json.dumps(value) if isinstance(value, list) else value for value in values]
    return _DATABASE.execute(query, texts)


def cosine(v: list[float], w: list[float]) -> object:
    return _run(_OF_A_PAIR.format("list_cosine_similarity"), v, w).fetchone()[0]


def euclidean(v: list[float], w: list[float]) -> object:
    return _run(_OF_A_PAIR.format("list_distance"), v, w).fetchone()[0]


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    held = "unnest($1::JSON::DOUBLE[][]) WITH ORDINALITY AS t(vector, row)"
    _run(f"CREATE OR REPLACE TABLE held AS FROM {held}", vectors)
    return as_top_k([_run(_NEAREST, query, k).fetchall() for query in queries])
