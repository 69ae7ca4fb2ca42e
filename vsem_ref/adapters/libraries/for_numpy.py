"""NumPy."""

from importlib.metadata import version

try:
    import numpy as np
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install numpy`") from None

NAME = f"numpy {version('numpy')}"


def svd(matrix: list[list[float]], k: int) -> dict[str, object]:
    u, s, vt = np.linalg.svd(matrix, full_matrices=False)
    return {"u": u[:, :k], "s": s[:k], "vt": vt[:k]}
