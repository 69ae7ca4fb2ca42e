"""Scores, which are dot products c·w: those to ask about, and the error that they pass on."""

import math
from collections.abc import Callable, Iterable, Iterator
from operator import mul
from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.shared.arithmetic import nonzeros
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot, scale, unit
from vsem_ref.oracle.definition import FLOAT32, FLOAT64

LARGE = 5  # In real training about one score in a thousand is further from 0.
# On both sides of each limit of a sigmoid, and of the points where exp overflows.
_SIZES = (
    *(0.3, 2.6, 4.7, 5.5, 6, 6.5, 7.5, 9, 11, 13, 15.5, 17, 19),
    *(22, 27, 33, 38, 45, 70, 95, 120, 400, 705, 720, 990),
)
TRIED = [sign * size for size in _SIZES for sign in (1.0, -1.0)]
AMONG_MANY = 0.3, -2.6, 7.5, -7.5, 22, -22, 120, -120  # usual scores, and ones past each limit


def edges(scores: Iterable[float], negatives: int) -> list[str]:
    found = {
        "large scores": max(map(abs, scores)) > LARGE,
        "an empty list of negatives": not negatives,
    }
    return [name for name, holds in found.items() if holds]


def rounding(c: Vector, w: Vector) -> float:
    """The error of c·w, in roundings: one for each term that is not 0, and a few for storing."""
    terms = list(map(abs, map(mul, c, w)))
    return (nonzeros(terms) + 4) * sum(terms)


def passed_on(function: Callable[[float], float], x: float, error: float) -> float:
    """The error of function(x), in roundings, when x has so many.

    It is measured and not taken from the slope, as a table has none: a score on the edge of one of
    its steps may fall on either side. Which scores are on an edge depends on the type.
    """
    value, worst = function(x), 0.0
    for rounding_unit in FLOAT64.unit, FLOAT32.unit:
        for shift in -error * rounding_unit, error * rounding_unit:
            worst = max(worst, abs(function(x + shift) - value) / rounding_unit)
    return worst


def dense_pair(random: Random, length: int) -> tuple[list[float], list[float]]:
    """Two vectors with no zeros and a score of 1 or 2. Both ends weigh as much as all the rest."""
    size = 1 / math.sqrt(length)
    numbers = [round(size * digit / 9, 5) for digit in range(2, 10)]
    signs = [(1, 1), (-1, -1), (1, 1), (-1, -1), (1, -1)]
    pairs = [(a * x, b * y) for x in numbers for y in numbers for a, b in signs]
    w, c = map(list, zip(*random.choices(pairs, k=length)))
    w[0], c[0], w[-1], c[-1] = 0.9, 0.7, -0.8, -0.6
    return w, c


def dense_rows(random: Random, count: int, length: int) -> list[list[float]]:
    """Vectors with a norm near 1, as in training. Their numbers are quick to send."""
    unit_step = 2.0 ** -math.ceil(math.log2(4 * math.sqrt(length)))
    return [scale(sizes.digits(random, length), unit_step) for _ in range(count)]


def sparse(random: Random, length: int) -> list[float]:
    """Both ends and a place between them. So few terms are rounded that no type hides one."""
    c: list[float] = [0] * length
    c[random.randrange(length)], c[0], c[-1] = 0.3, -0.7, 0.9
    return c


def realistic() -> Iterator[tuple[Vector, Vector, Matrix]]:
    """A target, a positive and five negatives, with scores like those of a trained model.

    The figures are those of gensim's skip-gram, at its defaults, on the State of the Union
    addresses. The last four examples hold the extremes of 300,000 pairs of each kind.
    """
    random = Random(0)

    def usual(mean: float, count: int) -> list[float]:
        return [random.gauss(mean, 0.8) for _ in range(count)]

    examples = [usual(-1.2, 1) + usual(-1.9, 5) for _ in range(8)]
    examples += [[positive, *usual(-1.9, 5)] for positive in (-5.8, 6.7)]
    examples += [[-1.2, negative, *usual(-1.9, 4)] for negative in (-8.6, 5.6)]
    for example in examples:
        w = scale(unit(draws.vector(random, 20)), 1.8)
        positive, *negatives = (with_score(draws.vector(random, 20, 0.5), w, x) for x in example)
        yield w, positive, negatives


def with_score(c: Vector, w: Vector, score: float) -> list[float]:
    """c, moved along w until c·w is the score."""
    return add(c, w, times=(score - dot(c, w)) / dot(w, w))
