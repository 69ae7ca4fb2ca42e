"""TorchMetrics. Its measures of retrieval take a score and a label for each item."""

from importlib.metadata import version

from searching import Matrix

try:
    import torch
    from torchmetrics import functional
    from torchmetrics.functional import retrieval
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install torchmetrics`") from None

NAME = f"torchmetrics {version('torchmetrics')}"
_ON_VECTORS = "cosine", "euclidean", "pairwise_cosine"
_MEASURES = "spearman", "average_precision", "reciprocal_rank", "recall", "ndcg"
CONVENTIONS = {op: {"precision": "float32"} for op in _ON_VECTORS + _MEASURES}


def _tensor(numbers: object) -> torch.Tensor:
    return torch.tensor(numbers, dtype=torch.float32)


def cosine(v: list[float], w: list[float]) -> object:
    return functional.cosine_similarity(_tensor([v]), _tensor([w]))


def euclidean(v: list[float], w: list[float]) -> object:
    return functional.pairwise_euclidean_distance(_tensor([v]), _tensor([w]))[0, 0]


def pairwise_cosine(a: Matrix, b: Matrix) -> object:
    return functional.pairwise_cosine_similarity(_tensor(a), _tensor(b))


def spearman(x: list[float], y: list[float]) -> object:
    return functional.spearman_corrcoef(_tensor(x), _tensor(y))


def _scores(ranking: list[str]) -> torch.Tensor:
    """Falling scores above 0: its manual calls them probabilities."""
    if not ranking or len(set(ranking)) < len(ranking):
        raise NotImplementedError("it takes one score for each of one item or more")
    return 1 - torch.arange(len(ranking)) / len(ranking)


def _labelled(ranking: list[str], relevant: list[str]) -> tuple[torch.Tensor, torch.Tensor]:
    wanted = set(relevant)
    if not wanted <= set(ranking):
        raise NotImplementedError("every relevant item must have a score")
    return _scores(ranking), torch.tensor([item in wanted for item in ranking])


def average_precision(ranking: list[str], relevant: list[str]) -> object:
    return retrieval.retrieval_average_precision(*_labelled(ranking, relevant))


def reciprocal_rank(ranking: list[str], relevant: list[str]) -> object:
    return retrieval.retrieval_reciprocal_rank(*_labelled(ranking, relevant))


def recall(ranking: list[str], relevant: list[str], k: int) -> object:
    return retrieval.retrieval_recall(*_labelled(ranking, relevant), top_k=k)


def ndcg(ranking: list[str], gains: dict[str, float], k: int) -> object:
    truth = _tensor([gains.get(item, 0) for item in ranking])
    return retrieval.retrieval_normalized_dcg(_scores(ranking), truth, top_k=k)
