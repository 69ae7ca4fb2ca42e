import math

from vsem_ref.formulas.vectors import dot


def unclamped(v, w):
    return math.sqrt(dot(v, v) + dot(w, w) - 2 * dot(v, w))


PLANTS = {"euclidean": {"negative-under-root": unclamped}}
NEEDS = {"euclidean": {"negative-under-root": {"form": "expansion"}}}
# The expansion only allows more error, so it accepts every answer that subtracting first gives.
ALIKE = {"euclidean": {"form": ["difference"]}}
