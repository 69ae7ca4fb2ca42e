"""SciPy."""

from importlib.metadata import version

try:
    from scipy import linalg, stats
    from scipy.spatial import distance
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install scipy`") from None

NAME = f"scipy {version('scipy')}"


def cosine(v: list[float], w: list[float]) -> object:
    return 1 - distance.cosine(v, w)


def euclidean(v: list[float], w: list[float]) -> object:
    return distance.euclidean(v, w)


def pairwise_cosine(a: list[list[float]], b: list[list[float]]) -> object:
    return 1 - distance.cdist(a, b, "cosine")


def svd(matrix: list[list[float]], k: int) -> dict[str, object]:
    u, s, vt = linalg.svd(matrix, full_matrices=False)
    return {"u": u[:, :k], "s": s[:k], "vt": vt[:k]}


def spearman(x: list[float], y: list[float]) -> object:
    return stats.spearmanr(x, y).statistic


def procrustes(source: list[list[float]], target: list[list[float]]) -> object:
    return linalg.orthogonal_procrustes(source, target)[0]
