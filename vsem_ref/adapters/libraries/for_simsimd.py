"""SimSIMD, on float64."""

from importlib.metadata import version

try:
    import numpy as np
    import simsimd
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install numpy simsimd`") from None

NAME = f"simsimd {version('simsimd')}"
# Even for float64, it approximates 1/√x, by an amount that depends on the processor.
CONVENTIONS = {op: {"precision": "float32"} for op in ("cosine", "euclidean", "pairwise_cosine")}


def cosine(v: list[float], w: list[float]) -> object:
    return 1 - simsimd.cosine(np.array(v, float), np.array(w, float))


def euclidean(v: list[float], w: list[float]) -> object:
    return simsimd.euclidean(np.array(v, float), np.array(w, float))


def pairwise_cosine(a: list[list[float]], b: list[list[float]]) -> object:
    return 1 - np.array(simsimd.cdist(np.array(a, float), np.array(b, float), "cosine"))
