"""The reference for vector semantics. Every op is a function here.

The pieces that they are built from are in `vsem_ref.formulas`.
"""

import os
from collections.abc import Callable, Mapping

from vsem_ref.files.vectors.dense import read_vectors, write_vectors
from vsem_ref.formulas.association import add_k_ppmi, shifted_ppmi
from vsem_ref.formulas.bias import (
    bias_direction,
    direct_bias,
    equalise,
    neutralise,
    relative_norm_distance,
)
from vsem_ref.formulas.cbow import cbow_step
from vsem_ref.formulas.classifiers import logistic_gradient, naive_bayes
from vsem_ref.formulas.counts import cooccurrence
from vsem_ref.formulas.documents import document_mean, mean_pool
from vsem_ref.formulas.drift import procrustes
from vsem_ref.formulas.evaluation import dat, spearman
from vsem_ref.formulas.lsa import lsa
from vsem_ref.formulas.neighbours import analogy, neighbours, top_k
from vsem_ref.formulas.pmi import pmi, ppmi
from vsem_ref.formulas.ranking import ndcg, recall, reciprocal_rank
from vsem_ref.formulas.retrieval import average_precision
from vsem_ref.formulas.sgns import noise_distribution, sgns_loss, sgns_step
from vsem_ref.formulas.subwords import bpe_encode, bpe_merges
from vsem_ref.formulas.svd import svd
from vsem_ref.formulas.text import ngrams, tokenise
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.formulas.training import keep_probability, sgns_train
from vsem_ref.formulas.vectors import cosine, euclidean, pairwise_cosine
from vsem_ref.formulas.weat import weat

__version__ = "0.2.0"

__all__ = [
    "add_k_ppmi",
    "analogy",
    "assert_conforms",
    "average_precision",
    "bias_direction",
    "bpe_encode",
    "bpe_merges",
    "cbow_step",
    "cooccurrence",
    "cosine",
    "dat",
    "direct_bias",
    "document_mean",
    "equalise",
    "euclidean",
    "keep_probability",
    "logistic_gradient",
    "lsa",
    "mean_pool",
    "naive_bayes",
    "ndcg",
    "neighbours",
    "neutralise",
    "ngrams",
    "noise_distribution",
    "pairwise_cosine",
    "pmi",
    "ppmi",
    "procrustes",
    "read_vectors",
    "recall",
    "reciprocal_rank",
    "relative_norm_distance",
    "sgns_loss",
    "sgns_step",
    "sgns_train",
    "shifted_ppmi",
    "spearman",
    "svd",
    "tfidf",
    "tokenise",
    "top_k",
    "weat",
    "write_vectors",
]


def assert_conforms(
    conventions: Mapping[str, Mapping[str, object]] | None = None,
    seed: int = 0,
    *,
    quick: bool = False,
    config: str | os.PathLike[str] | None = None,
    **functions: Callable[..., object],
) -> None:
    """Check functions in this process, as in `assert_conforms(cosine=my_cosine)`.

    Unless each conforms, it raises an AssertionError that holds the report of `vsem check`.
    It raises a ValueError if there is no way to call one. `config` is a vsem.toml to judge by.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line
    # Only those who check pay for these imports.
    from vsem_ref.oracle.reports.as_text import as_text
    from vsem_ref.workflows.in_process import report

    found = report(functions, conventions or {}, seed, quick, os.fspath(config or ""))
    if found.status:
        raise AssertionError(as_text(found))
