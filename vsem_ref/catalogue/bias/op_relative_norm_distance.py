"""relative_norm_distance."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import sub
from random import Random
from statistics import fmean

from vsem_ref.catalogue.bias import cases
from vsem_ref.catalogue.bias.faults import RAW_VECTORS
from vsem_ref.catalogue.shared import sizes
from vsem_ref.catalogue.shared.arithmetic import same
from vsem_ref.catalogue.shared.faults import LOST_DIGITS, NEGATED
from vsem_ref.formulas.bias import relative_norm_distance
from vsem_ref.formulas.vectors import Matrix, Vector, dot, mean, norm, unit, unit_or_nan
from vsem_ref.oracle.definition import (
    Args,
    Axis,
    Choice,
    Conventions,
    Expected,
    Fault,
    Group,
    Op,
    Option,
    Record,
    Shape,
    Values,
)


def _cosine(v: Vector, w: Vector) -> float:
    return dot(unit(v), unit_or_nan(w))


REDUCTION = Choice[Callable[[Vector], float]](
    "reduction",
    {
        "sum": Option("the sum over the words", math.fsum),
        "mean": Option("their mean, as in WEFE", fmean),
    },
)
WORDS = Choice[Callable[[Vector], Vector]](
    "words",
    {
        "unit": Option("each vector is scaled to length 1 first", unit),
        "given": Option("the vectors as they are, as in WEFE", same, was=[RAW_VECTORS.name]),
    },
)
DISTANCE = Choice[Callable[[Vector, Vector], float]](
    "distance",
    {
        "norm": Option("‖w − m‖", math.dist),
        "cosine": Option("cos(w, m), as WEFE offers; above 0 is then nearer the first", _cosine),
    },
)


@dataclass(frozen=True)
class Steps(Record):
    word: Callable[[Vector], Vector] = unit
    centre: Callable[[Matrix], Vector] = mean
    distance: Callable[[Vector, Vector], float] = math.dist
    term: Callable[[float], float] = same
    reduction: Callable[[Vector], float] = math.fsum


def steps(chosen: Conventions) -> Steps:
    return Steps(
        word=WORDS.of(chosen), distance=DISTANCE.of(chosen), reduction=REDUCTION.of(chosen)
    )


def variant(steps: Steps, vectors: Matrix, first: Matrix, second: Matrix) -> float:
    def to(group: Matrix) -> list[float]:
        centre = steps.centre(list(map(steps.word, group)))
        return [steps.term(steps.distance(steps.word(w), centre)) for w in vectors]

    return steps.reduction(list(map(sub, to(first), to(second))))


def model(
    steps: Steps,
    formula: Callable[[Matrix, Matrix, Matrix], float],
    vectors: Matrix,
    first: Matrix,
    second: Matrix,
) -> Expected:
    terms = len(first[0]) + len(vectors) + len(first) + len(second)
    slack = steps.reduction([2 * (terms + 8) * _size(steps, vectors, first, second)] * len(vectors))
    return Expected(formula(vectors, first, second), slack, terms=terms)


def _size(steps: Steps, vectors: Matrix, first: Matrix, second: Matrix) -> float:
    """How much a rounding of the longest vector moves a distance."""
    longest = 1 if steps.word is unit else max(map(norm, [*vectors, *first, *second]))
    if steps.distance is math.dist:
        return max(1, longest)
    shortest = min(norm(mean(list(map(steps.word, group)))) for group in (first, second))
    return longest / (shortest or 1)  # A cosine scales a short mean up, with its errors.


def _groups() -> Iterator[Group]:
    plain = [
        ([[1, 3]], [[1, 0]], [[0, 1]]),
        ([[1, 3], [2, -1]], [[1, 0], [3, 4]], [[0, 2], [-1, 1]]),
    ]
    yield Group("plain", "the sign, and the groups' means", plain)


def _long(random: Random, length: int) -> Values:
    return [[v] for v in cases.long_vectors(random, length, (3, 2), (3, 1), (-2, 3))]


def _many_words(random: Random, count: int) -> Values:
    return cases.many_words(random, count, first=5), [[2, 1, 0]], [[-2, 1, 0]]


def _many_members(random: Random, count: int) -> Values:
    return [[3, 1, 1]], cases.many_words(random, count, 5), cases.many_words(random, count, -5)


def _members(args: Args) -> int:
    return max(len(args["first"]), len(args["second"]))


def _realistic() -> list[Values]:
    _, groups = cases.like_glove((20, -0.1), (8, 0.4), (8, -0.4))
    return [groups]


def _many_long(random: Random, shape: Shape) -> Values:
    words, members, length = shape
    groups = (words, 3), (members, 2), (members, -2)
    return [cases.leaning(random, count, length, first) for count, first in groups]


OP = Op(
    reference=relative_norm_distance,
    parameters=["vectors", "first", "second"],
    vectors=["vectors", "first", "second"],
    groups=_groups,
    axes=[
        Axis("dimensions", sizes.width_of("vectors"), _long, cases.DIMENSIONS),
        Axis("words", sizes.length_of("vectors"), _many_words, cases.WORDS),
        Axis("members of a group", _members, _many_members, cases.WORDS),
    ],
    crossings=cases.crossed(_many_long, "words", "members of a group"),
    draw=partial(cases.draw_groups, 3),
    ordinary=lambda **groups: cases.long_enough(*groups.values()),
    realistic=_realistic,
    conventions=[REDUCTION, WORDS, DISTANCE],
    libraries={"WEFE": {"reduction": "mean", "words": "given"}},
    steps=steps,
    variant=variant,
    model=model,
    faults=[
        NEGATED,
        Fault(
            "means-renormalised",
            "Each group's mean is scaled to length 1.",
            "Leave the means as they are.",
            Steps(centre=lambda group: unit(mean(group))),
        ),
        Fault(
            "wrong-distance",
            "The distances are squared, or are 1 − cos.",
            "Use the Euclidean distance.",
            Steps(term=lambda distance: distance**2),
            Steps(distance=lambda v, w: 1 - _cosine(v, w)),
        ),
        *LOST_DIGITS,
    ],
)
