"""LlamaIndex: the search of its default vector store, and its measures of retrieval."""

from importlib.metadata import version

from searching import Matrix

try:
    from llama_index.core.base.embeddings.base import similarity
    from llama_index.core.evaluation.retrieval import metrics
    from llama_index.core.indices.query.embedding_utils import get_top_k_embeddings
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install llama-index-core`") from None

NAME = f"llama-index-core {version('llama-index-core')}"


def cosine(v: list[float], w: list[float]) -> object:
    return similarity(v, w)


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    found = [get_top_k_embeddings(query, vectors, similarity_top_k=k) for query in queries]
    return {"indices": [rows for _, rows in found], "scores": [scores for scores, _ in found]}


def _score(metric: metrics.BaseRetrievalMetric, ranking: list[str], relevant: list[str]) -> object:
    if not ranking:
        raise NotImplementedError("it refuses an empty ranking")
    return metric.compute(retrieved_ids=ranking, expected_ids=relevant).score


def average_precision(ranking: list[str], relevant: list[str]) -> object:
    return _score(metrics.AveragePrecision(), ranking, relevant)


def reciprocal_rank(ranking: list[str], relevant: list[str]) -> object:
    return _score(metrics.MRR(), ranking, relevant)


def recall(ranking: list[str], relevant: list[str], k: int) -> object:
    return _score(metrics.Recall(), ranking[:k], relevant)


def ndcg(ranking: list[str], gains: dict[str, float], k: int) -> object:
    return _score(metrics.NDCG(), ranking[:k], [item for item in gains if gains[item]])
