"""LangChain's helpers. Where SimSIMD is installed they use it, in float32."""

from importlib.metadata import version

from searching import Hits, Matrix, as_top_k

try:
    from langchain_community.utils.math import cosine_similarity, cosine_similarity_top_k
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install langchain-community`") from None

NAME = f"langchain-community {version('langchain-community')}"
CONVENTIONS = {op: {"precision": "float32"} for op in ("pairwise_cosine", "top_k")}


def pairwise_cosine(a: Matrix, b: Matrix) -> object:
    return cosine_similarity(a, b)


def _hits(query: list[float], vectors: Matrix, k: int) -> Hits:
    cells, scores = cosine_similarity_top_k([query], vectors, k)
    return zip([column for _, column in cells], scores)


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k([_hits(query, vectors, k) for query in queries])
