"""One cosine among many, as code may compute it, and the error that it may have."""

import math

from vsem_ref.catalogue.cosine import model
from vsem_ref.catalogue.shared.arithmetic import divide
from vsem_ref.formulas import vectors
from vsem_ref.formulas.vectors import Vector, norm

AFTER_THE_SUMS = 8  # roundings in a cosine's roots, products and quotients


def cosine(steps: model.Steps, v: Vector, w: Vector) -> float:
    """NaN where there is no value, so that the other rows can go on."""
    if not (any(v) and any(w)):
        of_zero = model.model(steps, vectors.cosine, v, w).value
        return of_zero if isinstance(of_zero, float) else math.nan
    try:
        return model.variant(steps, v, w)
    except ValueError:  # the root of a sum that has wrapped around
        return math.nan


def gain(steps: model.Steps, v: Vector, w: Vector) -> float:
    """How far a wrong denominator magnifies the error of the dot product."""
    try:
        v, w = steps.prepare(v, w)
        times = divide(norm(v) * norm(w), steps.denominator(steps.length(v), steps.length(w)))
    except ValueError:
        return 1.0
    return times if 1 < times < math.inf else 1.0
