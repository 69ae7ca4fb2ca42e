"""The error that a batched cosine may have."""

import math

from vsem_ref.catalogue.cosine.guards import Denominator
from vsem_ref.catalogue.shared.arithmetic import divide

AFTER_THE_SUMS = 8  # roundings in a cosine's roots, products and quotients


def gain(denominator: Denominator, first: float, second: float) -> float:
    """How far a wrong denominator magnifies the error of a dot product, given the two lengths."""
    times = divide(first * second, denominator(first, second))
    return times if 1 < times < math.inf else 1.0
