"""Haystack: its store in memory, and its measures of retrieval."""

import os
from importlib.metadata import version

from searching import Matrix, as_top_k

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
try:
    from haystack import Document
    from haystack.components import evaluators
    from haystack.document_stores.in_memory import InMemoryDocumentStore
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install haystack-ai`") from None

NAME = f"haystack-ai {version('haystack-ai')}"


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    store = InMemoryDocumentStore(embedding_similarity_function="cosine")
    store.write_documents(
        [Document(id=str(i), embedding=list(map(float, v))) for i, v in enumerate(vectors)]
    )
    found = [store.embedding_retrieval(list(map(float, query)), top_k=k) for query in queries]
    store.storage.clear()  # It is kept in a global.
    return as_top_k([[(int(hit.id), hit.score) for hit in hits] for hits in found])


def _documents(items: list[str]) -> list[list[Document]]:
    return [[Document(content=item) for item in items]]


def average_precision(ranking: list[str], relevant: list[str]) -> object:
    return evaluators.DocumentMAPEvaluator().run(_documents(relevant), _documents(ranking))["score"]


def reciprocal_rank(ranking: list[str], relevant: list[str]) -> object:
    return evaluators.DocumentMRREvaluator().run(_documents(relevant), _documents(ranking))["score"]


def recall(ranking: list[str], relevant: list[str], k: int) -> object:
    evaluator = evaluators.DocumentRecallEvaluator("multi_hit")  # The default is a hit rate.
    return evaluator.run(_documents(relevant), _documents(ranking[:k]))["score"]


def ndcg(ranking: list[str], gains: dict[str, float], k: int) -> object:
    truth = [[Document(content=item, score=gain) for item, gain in gains.items()]]
    return evaluators.DocumentNDCGEvaluator().run(truth, _documents(ranking[:k]))["score"]
