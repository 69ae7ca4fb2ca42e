"""dat."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise, product
from operator import itemgetter, mul
from random import Random
from statistics import fmean

from vsem_ref.catalogue.cosine import guards
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.shared.arithmetic import nonzeros
from vsem_ref.catalogue.shared.faults import LOST_DIGITS
from vsem_ref.formulas.evaluation import dat
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot, norm, scale
from vsem_ref.oracle.definition import (
    Axis,
    Conventions,
    Crossing,
    Expected,
    Fault,
    Group,
    Op,
    Record,
    Shape,
    Values,
)

DIMENSIONS = [d for d in sizes.dimensions() if d > 1]  # On a line, every distance is 0 or 2.


@dataclass(frozen=True)
class Steps(Record):
    chosen: Callable[[Matrix], Matrix] = lambda vectors: vectors[:7]
    pairs: Callable[[Matrix], Iterable[tuple[Vector, Vector]]] = lambda words: combinations(
        words, 2
    )
    denominator: guards.Denominator = mul
    # From the two vectors, and their cosine.
    distance: Callable[[Vector, Vector, float], float] = lambda v, w, cosine: 1 - cosine
    factor: float = 100


def variant(steps: Steps, vectors: Matrix) -> float:
    def distance(v: Vector, w: Vector) -> float:
        return steps.distance(v, w, dot(v, w) / steps.denominator(norm(v), norm(w)))

    return steps.factor * fmean(distance(v, w) for v, w in steps.pairs(steps.chosen(vectors)))


def steps(chosen: Conventions) -> Steps:
    return Steps(denominator=guards.denominator(chosen))


def model(steps: Steps, formula: Callable[[Matrix], float], vectors: Matrix) -> Expected:
    value = formula(vectors)
    # A cosine rounds once for each term and a few times more, and the mean once for each pair.
    roundings = max(map(nonzeros, vectors)) + 8 + 21
    return Expected(value, roundings * max(100, abs(value)))


def _groups() -> Iterator[Group]:
    def on_a_line(count: int) -> Matrix:
        return [[1, i * i - 9] for i in range(count)]

    plain = [[on_a_line(count)] for count in (7, 8, 10)]
    yield Group("plain", "the first seven words, and every pair of them", plain)
    yield Group(
        "scale",
        "a guard that makes the score depend on length",
        [[[scale(v, times) for v in on_a_line(7)]] for times in (0.125, 16)],
    )
    yield Group(
        "alike",
        "words that all point one way, or opposite ways",
        [[[[3, 4]] * 7], [[[3, 4], [-3, -4]] * 4]],
    )


def _draw(random: Random, size: int) -> Values:
    return [draws.points(random, random.randint(7, 10), random.randint(2, size))]


def _dimensions(random: Random, length: int) -> Values:
    """The words agree at both ends, and differ at a few places between them.

    So a lost end moves every cosine the same way, which even a narrow type cannot hide.
    """
    places = random.choices(range(length), k=3)
    vectors = [[0] * length for _ in range(7)]
    for v in vectors:
        for place, x in zip(places, sizes.digits(random, len(places))):
            v[place] = x
        v[0], v[-1] = random.randint(5, 9), random.randint(5, 9)
    return [vectors]


def _words(random: Random, count: int) -> Values:
    return [[sizes.eighths(random, 3) for _ in range(count)]]


def _realistic() -> Iterator[Values]:
    """Ten words with a common direction, at about the lengths of unit vectors and of GloVe's."""
    random = Random(0)
    for size in 0.25, 1.0:
        common = draws.vector(random, 50, size / 2)
        yield [[add(common, v) for v in draws.matrix(random, 10, 50, size)]]


FAULTS: list[Fault[Steps]] = [
    Fault(
        "not-the-first-seven",
        "It scores other words than the first seven.",
        "Keep the first seven valid words.",
        Steps(chosen=list),
        *(Steps(chosen=itemgetter(part)) for part in (slice(6), slice(8), slice(-7, None))),
    ),
    Fault(
        "wrong-pairs",
        "The mean includes each word with itself, or only adjacent words.",
        "Average over the 21 pairs.",
        Steps(pairs=lambda words: product(words, words)),
        Steps(pairs=lambda words: combinations_with_replacement(words, 2)),
        Steps(pairs=pairwise),
    ),
    Fault(
        "similarity-for-distance",
        "It averages cosines, or distances that are not 1 − cos.",
        "Average 1 − cos.",
        Steps(distance=lambda v, w, cosine: cosine),
        Steps(distance=lambda v, w, cosine: 1 - abs(cosine)),
        Steps(distance=lambda v, w, cosine: 1 - dot(v, w)),
        Steps(distance=lambda v, w, cosine: math.dist(v, w)),
    ),
    Fault(
        "wrong-scale",
        "The mean distance is not multiplied by 100, or is not a mean.",
        "Return 100 × the mean.",
        *(Steps(factor=factor) for factor in (1, 50, 200, 21 * 100)),
    ),
    *LOST_DIGITS,
]


def _many_long(random: Random, shape: Shape) -> Values:
    count, length = shape
    return [[sizes.eighths(random, length) for _ in range(count)]]


_CROSSED = {"words": (7, 37), "dimensions": (3, 37, 300)}


OP = Op(
    reference=dat,
    parameters=["vectors"],
    vectors=["vectors"],
    groups=_groups,
    axes=[
        Axis("dimensions", sizes.width_of("vectors"), _dimensions, DIMENSIONS),
        Axis("words", sizes.length_of("vectors"), _words, [*range(7, 13), 33, 300], small=10),
    ],
    crossings=[Crossing("crossed", "plain vectors", _many_long, _CROSSED)],
    draw=_draw,
    draws={3: 15, 8: 10, 50: 2},
    ordinary=lambda vectors: draws.moderate(vectors),
    realistic=_realistic,
    conventions=guards.GUARDS,
    steps=steps,
    variant=variant,
    model=model,
    faults=FAULTS,
)
