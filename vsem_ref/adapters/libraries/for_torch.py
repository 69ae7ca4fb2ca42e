"""PyTorch, on the processor. These are in float32; two more adapters have the half types."""

from importlib.metadata import version

from searching import Matrix

try:
    import torch
    from torch.nn import functional
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install torch`") from None

NAME = f"torch {version('torch')}"
IN_ANY_TYPE = "cosine", "euclidean", "pairwise_cosine", "mean_pool"
CONVENTIONS = {op: {"precision": "float32"} for op in (*IN_ANY_TYPE, "svd")}


def use(precision: str) -> None:
    torch.set_default_dtype(getattr(torch, precision))


def _tensor(numbers: object) -> torch.Tensor:
    return torch.tensor(numbers, dtype=torch.get_default_dtype())


def cosine(v: list[float], w: list[float]) -> object:
    return functional.cosine_similarity(_tensor(v), _tensor(w), dim=0)


def euclidean(v: list[float], w: list[float]) -> object:
    return torch.dist(_tensor(v), _tensor(w))


def pairwise_cosine(a: Matrix, b: Matrix) -> object:
    return functional.cosine_similarity(_tensor(a)[:, None], _tensor(b)[None], dim=2)


def mean_pool(batch: list[Matrix], mask: list[list[int]]) -> object:
    return torch.masked.mean(_tensor(batch), dim=1, mask=torch.tensor(mask).bool()[..., None])


def svd(matrix: Matrix, k: int) -> object:
    u, s, vt = torch.linalg.svd(_tensor(matrix), full_matrices=False)
    return {"u": u[:, :k], "s": s[:k], "vt": vt[:k]}
