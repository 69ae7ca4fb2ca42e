"""mpmath, at its default precision of 53 bits."""

from importlib.metadata import version

try:
    import mpmath
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install mpmath`") from None

NAME = f"mpmath {version('mpmath')}"


def svd(matrix: list[list[float]], k: int) -> dict[str, object]:
    u, s, vt = mpmath.svd_r(mpmath.matrix(matrix))
    return {"u": [row[:k] for row in u.tolist()], "s": list(s)[:k], "vt": vt.tolist()[:k]}
