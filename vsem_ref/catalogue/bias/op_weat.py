"""weat."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import sub
from random import Random
from statistics import fmean

from vsem_ref.catalogue.bias import cases
from vsem_ref.catalogue.shared import sizes
from vsem_ref.catalogue.shared.arithmetic import divide
from vsem_ref.catalogue.shared.faults import LOST_DIGITS, NEGATED
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, dot, mean
from vsem_ref.formulas.weat import associations, weat
from vsem_ref.oracle.definition import (
    NO_VALUE,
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

LEAST_DEVIATION = 0.1  # Dividing by less would magnify rounding errors until they hid a fault.
SET_SIZES = [2, 3, 8, 16, 17, 25, 33, 65, 260]  # Published tests have sets of 8 to 25 words.

RESULT = Choice(
    "result",
    {
        "effect-size": Option("the difference of the means, over the deviation", False),
        "statistic": Option("Σ s over X − Σ s over Y, which WEFE gives by default", True),
    },
)
DDOF = Choice(
    "ddof",
    {
        1: Option("the sample deviation, over n − 1", 1),
        0: Option("the population deviation, over n, as in WEFE", 0),
    },
    only_if=lambda chosen: not RESULT.of(chosen),
)


def _squares(values: Vector) -> float:
    centre = fmean(values)
    return math.fsum((x - centre) ** 2 for x in values)


def _of_both(sx: Vector, sy: Vector, ddof: int) -> float:
    return _squares([*sx, *sy]) / (len(sx) + len(sy) - ddof)


@dataclass(frozen=True)
class Steps(Record):
    scores: Callable[[Matrix, Matrix, Matrix], Vector] = associations
    centre: Callable[[Vector], float] = fmean
    variance: Callable[[Vector, Vector, int], float] = _of_both
    ddof: int = 1
    is_statistic: bool = False


def steps(chosen: Conventions) -> Steps:
    return Steps(ddof=DDOF.of(chosen), is_statistic=RESULT.of(chosen))


def variant(steps: Steps, x: Matrix, y: Matrix, a: Matrix, b: Matrix) -> float:
    sx, sy = steps.scores(x, a, b), steps.scores(y, a, b)
    if steps.is_statistic:
        return math.fsum(sx) - math.fsum(sy)
    deviation = math.sqrt(steps.variance(sx, sy, steps.ddof))
    return divide(steps.centre(sx) - steps.centre(sy), deviation)


def model(
    steps: Steps,
    formula: Callable[[Matrix, Matrix, Matrix, Matrix], float],
    x: Matrix,
    y: Matrix,
    a: Matrix,
    b: Matrix,
) -> Expected:
    scores = associations([*x, *y], a, b)
    if len(set(scores)) == 1 and not steps.is_statistic:
        return Expected(NO_VALUE, undefined=True)
    value, terms = formula(x, y, a, b), len(a[0]) + len(scores) + max(len(a), len(b))
    of_a_score = terms + 8
    if steps.is_statistic:
        return Expected(value, 2 * of_a_score * len(scores), terms=terms)
    return Expected(value, _bound(scores, of_a_score, value), terms=terms)


def _bound(scores: Vector, of_a_score: float, effect: float) -> float:
    """The scores' errors enter both means and the deviation, and are divided by the deviation."""
    deviation = _deviation(scores)
    # A variance that is taken in one pass cancels, by as much as the squares exceed it.
    cancelling = len(scores) * dot(scores, scores) / _squares(scores)
    return of_a_score * (2 + abs(effect)) / deviation + cancelling * abs(effect)


def _deviation(scores: Vector) -> float:
    return math.sqrt(_squares(scores) / len(scores))


def _garbled(sx: Vector, sy: Vector, ddof: int) -> float:
    """A pooled variance with a bracket lost, which is used only for sets of different sizes."""
    if len(sx) == len(sy):
        return _of_both(sx, sy, ddof)
    return _squares(sx) + _squares(sy) / (len(sx) + len(sy) + 2)


def _leaking(words: Matrix, a: Matrix, b: Matrix) -> Vector:
    def means(group: Matrix) -> Iterator[float]:
        running = 0.0
        for w in words:
            running = (running + _sum_of_cosines(w, group)) / len(group)
            yield running

    return list(map(sub, means(a), means(b)))


def _sum_of_cosines(w: Vector, group: Matrix) -> float:
    return math.fsum(cosine(w, v) for v in group)


def _scored_by(nearness: Callable[[Vector, Matrix], float]) -> Steps:
    return Steps(scores=lambda words, a, b: [nearness(w, a) - nearness(w, b) for w in words])


FAULTS = [
    NEGATED,
    Fault(
        "wrong-deviation",
        "The divisor is not the deviation of s over X and Y together.",
        "Pool all the targets' scores, and take one deviation about their common mean.",
        Steps(variance=lambda x, y, d: divide(_squares(x) + _squares(y), len(x) + len(y) - 2 * d)),
        Steps(variance=lambda x, y, d: divide(_squares(x), len(x) - d)),
        Steps(variance=lambda x, y, d: 1),
        Steps(variance=lambda x, y, d: _of_both(x, y, d) ** 2),
        Steps(variance=_garbled),
    ),
    Fault(
        "accumulator-not-reset",
        "One word's mean cosine leaks into the next word's.",
        "Start both sums at 0 for each word.",
        Steps(scores=_leaking),
    ),
    Fault(
        "sum-for-mean",
        "Scores are added where they should be averaged.",
        "Take means over the attributes, and over the targets.",
        Steps(centre=math.fsum),
        _scored_by(_sum_of_cosines),
    ),
    Fault(
        "dot-for-cosine",
        "Associations are dot products, or cosines with a mean vector.",
        "Average the cosines with each attribute word.",
        _scored_by(lambda w, group: dot(w, mean(group))),
        _scored_by(lambda w, group: cosine(w, mean(group))),
    ),
    *LOST_DIGITS,
]


def _groups() -> Iterator[Group]:
    y, a, b = [[0, 1], [3, 4]], [[1, 0]], [[0, 1]]
    targets = [[1, 0], [4, 3]], [[1, 0], [4, 3], [1, 1]]
    yield Group("plain", "targets of equal and unequal number", [(x, y, a, b) for x in targets])
    a, b = [[2, 0], [3, 1], [1, -1]], [[0, 1], [-3, 4]]
    yield Group("uneven", "attributes of unequal number", [(x, y, a, b) for x in targets])
    alike = [[1, 0], [2, 0]], [[1, 0], [4, 0]], [[1, 0]], [[0, 1]]
    yield Group("alike", "what is answered when the deviation is 0", [alike])


def _long(random: Random, length: int) -> Values:
    """With only two targets, the effect size would be the same for any vectors."""
    x1, x2, y, a, b = cases.long_vectors(random, length, (3, 1), (2, 3), (1, 3), (3, -1), (-1, 3))
    return [x1, x2], [y], [a], [b]


def _many_targets(random: Random, count: int) -> Values:
    x, y = cases.many_words(random, count, first=5), cases.many_words(random, count, first=-2)
    return x, y, [[2, 1, 0]], [[-2, 1, 1]]


def _many_attributes(random: Random, count: int) -> Values:
    a, b = cases.many_words(random, count, first=9), cases.many_words(random, count, first=-9)
    return [[3, 1, 0], [0, 1, 2]], [[-2, 3, 1]], a, b


def _larger_of(first: str, second: str, args: Args) -> int:
    return max(len(args[first]), len(args[second]))


def _edge(x: Matrix, y: Matrix, a: Matrix, b: Matrix) -> str:
    is_spread = _deviation(associations([*x, *y], a, b)) > LEAST_DEVIATION
    return "" if is_spread else "targets that all have the same association"


def _ordinary(x: Matrix, y: Matrix, a: Matrix, b: Matrix) -> bool:
    return cases.long_enough(x, y, a, b) and not _edge(x, y, a, b)


def _realistic() -> list[Values]:
    """Eight words in each set, as most of Caliskan's tests have."""
    _, groups = cases.like_glove((8, 0.2), (8, -0.2), (8, 0.4), (8, -0.4))
    return [groups]


def _many_long(random: Random, shape: Shape) -> Values:
    targets, attributes, length = shape
    groups = (targets, 3), (targets, -1), (attributes, 4), (attributes, -4)
    return [cases.leaning(random, count, length, first) for count, first in groups]


OP = Op(
    reference=weat,
    parameters=["x", "y", "a", "b"],
    vectors=["x", "y", "a", "b"],
    groups=_groups,
    axes=[
        Axis("dimensions", sizes.width_of("a"), _long, cases.DIMENSIONS),
        Axis("targets", partial(_larger_of, "x", "y"), _many_targets, SET_SIZES),
        Axis("attributes", partial(_larger_of, "a", "b"), _many_attributes, SET_SIZES),
    ],
    crossings=cases.crossed(_many_long, "targets", "attributes"),
    draw=partial(cases.draw_groups, 4),
    draws={3: 25, 8: 15, 40: 2},
    ordinary=_ordinary,
    edge=_edge,
    realistic=_realistic,
    conventions=[RESULT, DDOF],
    libraries={"WEFE": {"result": "statistic"}},
    steps=steps,
    variant=variant,
    model=model,
    faults=FAULTS,
    has_undefined=True,
)
