"""PyTorch, in float16."""

from for_torch import IN_ANY_TYPE, NAME, cosine, euclidean, mean_pool, pairwise_cosine, use

__all__ = ["NAME", "cosine", "euclidean", "mean_pool", "pairwise_cosine"]
CONVENTIONS = {op: {"precision": "float16"} for op in IN_ANY_TYPE}

use("float16")
