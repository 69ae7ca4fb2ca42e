"""SimSIMD, on float64."""

from array import array
from importlib.metadata import version
from typing import Any

try:
    import simsimd
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install simsimd`") from None

NAME = f"simsimd {version('simsimd')}"
# Even for float64, it approximates 1/√x, by an amount that depends on the processor.
CONVENTIONS = {"cosine": {"precision": "float32"}}


def cosine(v: list[float], w: list[float]) -> Any:
    return 1 - simsimd.cosine(array("d", v), array("d", w))
