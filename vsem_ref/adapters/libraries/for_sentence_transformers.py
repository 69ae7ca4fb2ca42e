"""Sentence Transformers: its functions on embeddings and its pooling. No model is loaded."""

import os
from importlib.metadata import version

from searching import Matrix, as_top_k

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
try:
    import torch
    from sentence_transformers import models, util
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install sentence-transformers`") from None

NAME = f"sentence-transformers {version('sentence-transformers')}"
CONVENTIONS = {
    op: {"precision": "float32"} for op in ("cosine", "pairwise_cosine", "top_k", "mean_pool")
}


def _tensor(numbers: object) -> torch.Tensor:
    return torch.tensor(numbers, dtype=torch.float32)


def cosine(v: list[float], w: list[float]) -> object:
    return util.pairwise_cos_sim(_tensor([v]), _tensor([w]))[0]


def pairwise_cosine(a: Matrix, b: Matrix) -> object:
    return util.cos_sim(_tensor(a), _tensor(b))


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    found = util.semantic_search(_tensor(queries), _tensor(vectors), top_k=k)
    return as_top_k([[(hit["corpus_id"], hit["score"]) for hit in hits] for hits in found])


def mean_pool(batch: list[Matrix], mask: list[list[int]]) -> object:
    features = {"token_embeddings": _tensor(batch), "attention_mask": torch.tensor(mask)}
    return models.Pooling(len(batch[0][0]))(features)["sentence_embedding"]
