"""The ops, a module for each family. A module is imported only when one of its ops is wanted."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vsem_ref.oracle.op import Op

_FAMILIES = {
    "cosine": ["cosine"],
    "tfidf": ["tfidf"],
    "cooccurrence": ["cooccurrence", "ngrams"],
    "pmi": ["pmi", "ppmi", "add_k_ppmi", "shifted_ppmi"],
    "svd": ["svd", "lsa"],
    "sampling": ["noise_distribution", "keep_probability"],
    "losses": ["sgns_loss", "logistic_gradient"],
    "steps": ["sgns_step", "cbow_step"],
    "neighbours": ["neighbours", "analogy"],
    "evaluation": ["spearman", "dat", "average_precision"],
    "procrustes": ["procrustes"],
    "debiasing": ["bias_direction", "neutralise", "equalise"],
    "bias": ["direct_bias", "relative_norm_distance", "weat"],
    "subwords": ["bpe_merges", "bpe_encode"],
    "documents": ["document_mean", "naive_bayes"],
    "training": ["sgns_train"],
}
NAMES = {name: family for family, names in _FAMILIES.items() for name in names}
EXPLAINED = ("cosine", "tfidf", "pmi", "ppmi", "svd", "sgns_loss", "sgns_step")  # by `vsem explain`


def find(name: str, where: str = "vsem") -> "Op":
    if name not in NAMES:
        raise ValueError(f"{where}: there is no op {name!r}; the ops are {', '.join(NAMES)}")
    op: Op = getattr(import_module(f"{__name__}.{NAMES[name]}"), name.upper())
    return op
