"""direct_bias."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean

from vsem_ref.catalogue.bias import cases
from vsem_ref.catalogue.bias.faults import RAW_DIRECTION, RAW_VECTORS
from vsem_ref.catalogue.shared import sizes
from vsem_ref.catalogue.shared.arithmetic import same
from vsem_ref.catalogue.shared.faults import LOST_DIGITS
from vsem_ref.formulas.bias import direct_bias
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, dot, unit
from vsem_ref.oracle.definition import Axis, Expected, Fault, Group, Op, Record, Shape, Values

LEAST_COSINE = 0.01  # A root is too steep at 0 for the error of a smaller one to be bounded.


@dataclass(frozen=True)
class Steps(Record):
    word: Callable[[Vector], Vector] = unit
    axis: Callable[[Vector], Vector] = unit
    term: Callable[[float, float], float] = lambda cos, c: math.pow(abs(cos), c)
    pool: Callable[[Vector], float] = fmean
    finish: Callable[[float, float], float] = lambda pooled, c: pooled


def variant(steps: Steps, vectors: Matrix, direction: Vector, strictness: float) -> float:
    g = steps.axis(direction)
    terms = [steps.term(dot(steps.word(w), g), strictness) for w in vectors]
    return steps.finish(steps.pool(terms), strictness)


def model(
    steps: Steps,
    formula: Callable[[Matrix, Vector, float], float],
    vectors: Matrix,
    direction: Vector,
    strictness: float,
) -> Expected:
    value, terms = formula(vectors, direction, strictness), len(direction) + len(vectors)
    slope = strictness  # of |cos|^c, at its steepest
    if strictness < 1:
        slope = max(1, strictness * _least_cosine(vectors, direction) ** (strictness - 1))
    return Expected(value, (terms + 8) * slope * max(1, abs(value)), terms=terms)


def _least_cosine(vectors: Matrix, direction: Vector) -> float:
    return min(abs(cosine(w, direction)) for w in vectors)


def _signed_power(cos: float, c: float) -> float:
    return math.copysign(abs(cos) ** c, cos)


def _groups() -> Iterator[Group]:
    plain = [([[3, 4], [-4, 3]], [2, 0], c) for c in (1.0, 2.0)]
    yield Group("plain", "words on both sides", plain)
    square = [([[0, 2], [3, 4]], [1, 0], c) for c in (1.0, 2.0)]
    yield Group("neutral", "a word with no bias, which still counts in the mean", square)


def _draw(random: Random, size: int) -> Values:
    vectors, directions = cases.draw_groups(2, random, size)
    return vectors, directions[0], random.choice([1.0, 1.0, 2.0, 0.5])


def _long(random: Random, length: int) -> Values:
    word, direction = cases.long_vectors(random, length, (1, 4), (-1, 4))
    return [word], direction, 1.0


def _many(random: Random, count: int) -> Values:
    return cases.many_words(random, count, first=3), [1, 2, 0], 1.0


def _ordinary(vectors: Matrix, direction: Vector, strictness: float) -> bool:
    return (
        cases.long_enough(vectors, [direction])
        and 0.5 <= strictness <= 2
        and _least_cosine(vectors, direction) > LEAST_COSINE
    )


def _realistic() -> list[Values]:
    direction, (female, male) = cases.like_glove((10, 0.2), (10, -0.2))
    return [([*female, *male], direction, 1.0)]


FAULTS = [
    Fault(
        "signs-cancel",
        "The cosines keep their signs, so opposite biases cancel.",
        "Take the absolute value of each.",
        Steps(term=math.pow),
        Steps(term=lambda cos, c: cos, finish=lambda pooled, c: abs(pooled) ** c),
        Steps(term=_signed_power, finish=lambda pooled, c: abs(pooled)),
        Steps(term=_signed_power),
    ),
    Fault(
        "strictness-misplaced",
        "The exponent is ignored, or applied to the mean.",
        "Raise each |cos| to it.",
        Steps(term=lambda cos, c: abs(cos)),
        Steps(term=lambda cos, c: abs(cos), finish=math.pow),
    ),
    Fault(
        "sum-for-mean",
        "The terms are added and not averaged.",
        "Divide by their number.",
        Steps(pool=math.fsum),
    ),
    RAW_VECTORS.made_by(Steps(word=same), Steps(word=same, axis=same)),
    RAW_DIRECTION.made_by(Steps(axis=same)),
    *LOST_DIGITS,
]


def _many_long(random: Random, shape: Shape) -> Values:
    count, length = shape
    direction, *vectors = cases.leaning(random, count + 1, length, first=3)
    return vectors, direction, 1.0


OP = Op(
    reference=direct_bias,
    parameters=["vectors", "direction", "strictness"],
    vectors=["vectors", "direction"],
    groups=_groups,
    axes=[
        Axis(
            "dimensions",
            sizes.length_of("direction"),
            _long,
            [*cases.DIMENSIONS, sizes.PAST_16_BITS],
        ),
        Axis("words", sizes.length_of("vectors"), _many, [*cases.WORDS, 4100]),
    ],
    crossings=cases.crossed(_many_long, "words"),
    draw=_draw,
    ordinary=_ordinary,
    realistic=_realistic,
    steps=lambda chosen: Steps(),
    variant=variant,
    model=model,
    faults=FAULTS,
)
