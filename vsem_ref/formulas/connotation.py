"""Osgood's three dimensions of feeling: the first picture of meaning as a point in space."""

from typing import NamedTuple

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Vector, cosine


class Connotation(NamedTuple):
    valence: float  # how pleasant
    arousal: float  # how intense
    dominance: float  # how much in control


def affinity(first: Vector, second: Vector, neutral: float = 0.5) -> float:
    """The cosine of two connotations, seen from the middle of the rating scale.

    Seen from 0, all ratings point roughly the same way, and opposites look alike.

    >>> love, toxic = Connotation(1.0, 0.5, 0.7), Connotation(0.0, 0.6, 0.4)
    >>> round(cosine(love, toxic), 2), round(affinity(love, toxic), 2)
    (0.61, -0.96)
    """
    first, second = checks.vector("first", first, 3), checks.vector("second", second, 3)
    neutral = checks.number("neutral", neutral)
    return cosine([x - neutral for x in first], [x - neutral for x in second])
