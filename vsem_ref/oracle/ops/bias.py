"""direct_bias, relative_norm_distance and weat."""

import math
from random import Random
from typing import Any

from vsem_ref.formulas import bias
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, dot, mean, norm, unit
from vsem_ref.formulas.weat import associations, weat
from vsem_ref.oracle.compare import Expected
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import NEGATED, ROUNDED, Step, same
from vsem_ref.oracle.ops.debiasing import RAW_DIRECTION, RAW_VECTORS


def _mean(values: Vector) -> float:
    return math.fsum(values) / len(values)


def _groups(random: Random, size: int, count: int) -> list[Any]:
    d = random.randint(2, size)
    return [draws.points(random, random.randint(1, 6), d) for _ in range(count)]


def _mean_power(cosines: Vector, c: float) -> float:
    return _mean([abs(x) ** c for x in cosines])


def direct_model(
    vectors: Matrix,
    direction: Vector,
    strictness: float,
    *,
    words: Step = unit,
    axis: Step = unit,
    total: Step = _mean_power,
) -> Expected:
    cosines = [dot(words(w), axis(direction)) for w in vectors]
    slope = max(1, *(strictness * abs(x) ** (strictness - 1) for x in cosines))
    value = total(cosines, strictness)
    return Expected(value, (len(direction) + len(vectors) + 8) * slope * max(1, abs(value)))


def _direct(random: Random, size: int) -> list[Any]:
    vectors, (direction, *_) = _groups(random, size, 2)
    return [vectors, direction, random.choice([1.0, 1.0, 2.0, 0.5])]


DIRECT_BIAS = Op(
    bias.direct_bias,
    direct_model,
    fixed=lambda: [
        Group("plain", "words on both sides", [([[3, 4], [-4, 3]], [2, 0], c) for c in (1.0, 2.0)])
    ],
    draw=_direct,
    faults=[
        fault(
            "signs-cancel",
            "The cosines keep their signs, so opposite biases cancel.",
            "Take the absolute value of each.",
            {"total": lambda x, c: _mean([math.pow(y, c) for y in x])},
            {"total": lambda x, c: abs(_mean(x)) ** c},
            {"total": lambda x, c: abs(_mean([math.copysign(abs(y) ** c, y) for y in x]))},
            {"total": lambda x, c: _mean([math.copysign(abs(y) ** c, y) for y in x])},
        ),
        fault(
            "strictness-misplaced",
            "The exponent is ignored, or applied to the mean.",
            "Raise each |cos| to it.",
            {"total": lambda x, c: _mean(list(map(abs, x)))},
            {"total": lambda x, c: _mean(list(map(abs, x))) ** c},
        ),
        fault(
            "sum-for-mean",
            "The terms are added and not averaged.",
            "Divide by their number.",
            total=lambda x, c: sum(abs(y) ** c for y in x),
        ),
        RAW_VECTORS._replace(variants=[{"words": same}, {"words": same, "axis": same}]),
        RAW_DIRECTION,
        ROUNDED,
    ],
    ordinary=lambda vectors, direction, strictness: (
        draws.moderate(vectors, [direction])
        and 0.5 <= strictness <= 2
        and all(abs(cosine(w, direction)) > 0.01 for w in vectors)
    ),
)


def distance_model(
    vectors: Matrix,
    first: Matrix,
    second: Matrix,
    *,
    reduction: Step,
    words: Step = unit,
    centre: Step = mean,
    distance: Step = math.dist,
) -> Expected:
    points, (m1, m2) = (
        list(map(words, vectors)),
        (centre(list(map(words, group))) for group in (first, second)),
    )
    size = max(1, *map(norm, [*points, m1, m2]))
    slack = 4 * len(points) * (len(m1) + len(points) + len(first) + len(second) + 8) * size
    return Expected(reduction([distance(w, m1) - distance(w, m2) for w in points]), slack)


RELATIVE_NORM_DISTANCE = Op(
    bias.relative_norm_distance,
    distance_model,
    fixed=lambda: [
        Group(
            "plain",
            "the sign, and the groups' means",
            [
                ([[1, 3]], [[1, 0]], [[0, 1]]),
                ([[1, 3], [2, -1]], [[1, 0], [3, 4]], [[0, 2], [-1, 1]]),
            ],
        )
    ],
    draw=lambda random, size: _groups(random, size, 3),
    faults=[
        NEGATED,
        RAW_VECTORS,
        fault(
            "means-renormalised",
            "Each group's mean is scaled to length 1.",
            "Leave the means as they are.",
            centre=lambda group: unit(mean(group)),
        ),
        fault(
            "wrong-distance",
            "The distances are squared, or are 1 − cos.",
            "Use the Euclidean distance.",
            {"distance": lambda v, w: math.dist(v, w) ** 2},
            {"distance": lambda v, w: 1 - cosine(v, w)},
        ),
        ROUNDED,
    ],
    conventions={
        "reduction": Choice(
            {
                "sum": ("the sum over the words", math.fsum),
                "mean": ("their mean, as in WEFE", _mean),
            }
        )
    },
    ordinary=lambda **groups: draws.moderate(*groups.values()),
)


def _squares(values: Vector) -> float:
    return math.fsum((x - _mean(values)) ** 2 for x in values)


def weat_model(
    x: Matrix,
    y: Matrix,
    a: Matrix,
    b: Matrix,
    *,
    ddof: int,
    scores: Step = associations,
    centre: Step = _mean,
    variance: Step = lambda sx, sy, ddof: _squares(sx + sy) / (len(sx + sy) - ddof),
) -> Expected:
    sx, sy = scores(x, a, b), scores(y, a, b)
    deviation = math.sqrt(variance(sx, sy, ddof))
    effect = (centre(sx) - centre(sy)) / deviation
    # Each s is off by a few roundings of 1. A one-pass variance divides by the deviation twice.
    return Expected(
        effect,
        4
        * (len(a[0]) + sum(map(len, (x, y, a, b))) + 8)
        * (1 + abs(effect))
        / min(1, deviation) ** 2,
    )


def _leaking(words: Matrix, a: Matrix, b: Matrix) -> list[float]:
    found, means = [], [0.0, 0.0]
    for w in words:
        means = [
            (m + sum(cosine(w, v) for v in group)) / len(group) for m, group in zip(means, (a, b))
        ]
        found.append(means[0] - means[1])
    return found


def _scores(association: Step) -> dict[str, Step]:
    return {"scores": lambda words, a, b: [association(w, a) - association(w, b) for w in words]}


def _spread_out(x: Matrix, y: Matrix, a: Matrix, b: Matrix) -> bool:
    return draws.moderate(x, y, a, b) and _squares(associations([*x, *y], a, b)) > 0.01 * (
        len(x) + len(y)
    )


WEAT = Op(
    weat,
    weat_model,
    fixed=lambda: [
        Group(
            "plain",
            "targets of equal and unequal number",
            [
                (x, [[0, 1], [3, 4]], [[1, 0]], [[0, 1]])
                for x in ([[1, 0], [4, 3]], [[1, 0], [4, 3], [1, 1]])
            ],
        )
    ],
    draw=lambda random, size: _groups(random, size, 4),
    faults=[
        NEGATED,
        fault(
            "wrong-deviation",
            "The divisor is not the deviation of s over X and Y together.",
            "Pool all the targets' scores, and take one deviation about their common mean.",
            *(
                {"variance": f}
                for f in (
                    lambda x, y, d: (_squares(x) + _squares(y)) / (len(x + y) - 2 * d),
                    lambda x, y, d: _squares(x) / (len(x) - d),
                    lambda x, y, d: 1,
                    lambda x, y, d: (_squares(x + y) / (len(x + y) - d)) ** 2,
                    lambda x, y, d: (
                        _squares(x) + _squares(y) / (len(x + y) + 2)
                        if len(x) != len(y)
                        else _squares(x + y) / (len(x + y) - d)
                    ),
                )
            ),
        ),
        fault(
            "accumulator-not-reset",
            "One word's mean cosine leaks into the next word's.",
            "Start both sums at 0 for each word.",
            scores=_leaking,
        ),
        fault(
            "sum-for-mean",
            "Scores are added where they should be averaged.",
            "Take means over the attributes, and over the targets.",
            {"centre": sum},
            _scores(lambda w, group: sum(cosine(w, v) for v in group)),
        ),
        fault(
            "dot-for-cosine",
            "Associations are dot products, or cosines with a mean vector.",
            "Average the cosines with each attribute word.",
            _scores(lambda w, group: dot(w, mean(group))),
            _scores(lambda w, group: cosine(w, mean(group))),
        ),
        ROUNDED,
    ],
    conventions={
        "ddof": Choice(
            {1: ("the sample deviation, over n − 1", 1), 0: ("the population deviation, over n", 0)}
        )
    },
    sizes={3: 25, 8: 15, 40: 2},
    ordinary=_spread_out,
)
