"""bias_direction, neutralise and equalise."""

import math
from collections.abc import Sequence
from typing import Any

from vsem_ref.formulas import bias
from vsem_ref.formulas.vectors import (
    Matrix,
    Vector,
    add,
    cosine,
    dot,
    mean,
    norm,
    reject,
    scale,
    unit,
)
from vsem_ref.oracle.compare import Expected, Mismatch, Tolerance, numbers
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import ROUNDED, Step, same
from vsem_ref.oracle.ops.svd import allowance, factors


def _centred(pairs: Sequence[Matrix]) -> Matrix:
    return [add(v, mean(pair), -1) for pair in pairs for v in pair]


METHOD = {
    "component": ("the first principal component", lambda rows: factors(rows, 1).vt[0]),
    "mean": ("the mean of the differences", lambda rows: unit(mean(rows[::2]))),
    "first-pair": ("the first pair's difference", lambda rows: unit(rows[0])),
}
RAW_VECTORS = fault(
    "vectors-not-normalised",
    "The word vectors are not scaled to length 1 first.",
    "Normalise each before anything else.",
    words=same,
)
RAW_DIRECTION = fault(
    "direction-not-normalised",
    "The direction is taken to be of length 1.",
    "Normalise it first.",
    axis=same,
)


def direction_model(
    pairs: Sequence[Matrix], *, method: Step, words: Step = unit, centre: Step = _centred
) -> Expected:
    right = method(centre([list(map(words, pair)) for pair in pairs]))

    def verify(answer: Any, tolerance: Tolerance) -> None:
        found = numbers(answer, len(right))
        off = min(math.dist(found, right), math.dist(found, scale(right, -1)))
        # The cases keep s₂ below 0.9 s₁, so the vector magnifies an error at most tenfold.
        if off > 10 * allowance(tolerance, 2 * len(pairs) + len(right)):
            raise Mismatch(f"it is {off:.3g} away from the direction, with either sign")

    return Expected(right, verify=verify)


def _has_direction(pairs: Sequence[Matrix]) -> bool:
    if not draws.moderate(*pairs) or len(pairs[0][0]) < 2:
        return False
    rows = _centred([list(map(unit, pair)) for pair in pairs])
    first, second = factors(rows, 2).s
    return second < 0.9 * first and min(norm(rows[0]), norm(mean(rows[::2]))) > 0.1


def _about(pairs: Sequence[Matrix], centre: Step) -> Matrix:
    rows = [v for pair in pairs for v in pair]
    return [add(v, centre(rows), -1) for v in rows]


def _differences_centred(pairs: Sequence[Matrix]) -> Matrix:
    return _about([_centred(pairs)[::2]], mean)


BIAS_DIRECTION = Op(
    bias.bias_direction,
    direction_model,
    fixed=lambda: [
        Group(
            "plain",
            "each pair centred on its own mean",
            [[[[[3, 4], [-3, 4]]]], [[[[3, 4, 0], [0, 2, 1]], [[9, 1, 5], [-1, 1, 2]]]]],
        ),
        Group("close", "a pair whose members differ little", [[[[[4, 3], [3, 4]]]]]),
    ],
    draw=lambda random, size: [
        [draws.points(random, 2, d) for d in [random.randint(2, size)] * random.randint(2, 6)]
    ],
    faults=[
        RAW_VECTORS,
        fault(
            "pairs-not-centred",
            "The vectors are centred all together or not at all, or their differences are centred.",
            "Subtract from each vector the mean of its own pair, and nothing else.",
            {"centre": lambda pairs: _about(pairs, mean)},
            {"centre": lambda pairs: [v for pair in pairs for v in pair]},
            {"centre": _differences_centred},
        ),
        ROUNDED,
    ],
    conventions={"method": Choice(METHOD)},
    sizes={3: 15, 8: 10, 50: 2},
    ordinary=_has_direction,
)


def neutralise_model(
    vector: Vector,
    direction: Vector,
    *,
    words: Step = unit,
    axis: Step = unit,
    remove: Step = reject,
    finish: Step = unit,
) -> Expected:
    rest = remove(words(vector), axis(direction))
    result = finish(rest)  # Scaling up what is left scales up its errors.
    return Expected(
        result, 2 * (len(vector) + 8) * max(1, norm(rest), norm(result)) / min(1, norm(rest))
    )


def _vectors(count: int) -> Step:
    return lambda random, size: draws.points(random, count, random.randint(2, size))


NEUTRALISE = Op(
    bias.neutralise,
    neutralise_model,
    fixed=lambda: [
        Group(
            "plain",
            "the projection, and both normalisations",
            [([3, 4], [1, 0]), ([-3, 4, 1], [2, 0, 1]), ([0, 2], [5, 0])],
        )
    ],
    draw=_vectors(2),
    faults=[
        RAW_DIRECTION,
        fault(
            "not-renormalised",
            "What is left is not scaled back to length 1.",
            "Normalise the result.",
            {"finish": same},
            {"finish": same, "words": same},
        ),
        fault(
            "projection-added",
            "The projection is added, or its sign is lost.",
            "Subtract (w·g)g.",
            {"remove": lambda w, g: add(w, g, dot(w, g))},
            {"remove": lambda w, g: add(w, g, -abs(dot(w, g)))},
        ),
        ROUNDED,
    ],
    ordinary=lambda vector, direction: (
        draws.moderate([vector, direction]) and abs(cosine(vector, direction)) < 0.99
    ),
)


def equalise_model(
    a: Vector,
    b: Vector,
    direction: Vector,
    *,
    words: Step = unit,
    axis: Step = unit,
    height: Step = lambda nu: math.sqrt(1 - dot(nu, nu)),
    signs: tuple[int, int] = (1, -1),
    centre: Step = reject,
) -> Expected:
    a, b, g = words(a), words(b), axis(direction)
    nu = centre(mean([a, b]), g)
    z, sign = height(nu), signs[dot(a, g) < dot(b, g)]
    pair = [add(nu, g, sign * z), add(nu, g, -sign * z)] if sign else [list(a), list(b)]
    return Expected(
        pair, 2 * (len(a) + 8) * max(1, *map(norm, pair)) / min(1, abs(z))
    )  # The root magnifies errors by 1/z.


def _has_sides(a: Vector, b: Vector, direction: Vector) -> bool:
    return (
        draws.moderate([a, b, direction])
        and abs(cosine(a, direction) - cosine(b, direction)) > 0.05
    )


EQUALISE = Op(
    bias.equalise,
    equalise_model,
    fixed=lambda: [
        Group(
            "sides",
            "a pair in both orders",
            [
                ([0.6, 0.8], [0, 1], [1, 0]),
                ([0, 1], [0.6, 0.8], [1, 0]),
                ([3, 4, 1], [1, 0, 2], [0, 2, 0]),
            ],
        )
    ],
    draw=_vectors(3),
    faults=[
        fault(
            "one-orientation-only",
            "The pair is equalised only in one of its two orders.",
            "Write both vectors back whichever side a is on.",
            {"signs": (0, -1)},
            {"signs": (1, 0)},
        ),
        fault(
            "sides-swapped",
            "A word can end up on the other side of the direction.",
            "Give a the sign of (a − b)·g.",
            {"signs": (1, 1)},
            {"signs": (-1, -1)},
            {"signs": (-1, 1)},
        ),
        fault(
            "wrong-height",
            "The distance along the direction is not √(1 − ‖ν‖²).",
            "Square the norm, and take the root of the difference.",
            {"height": lambda nu: 1 - dot(nu, nu)},
            {"height": lambda nu: math.sqrt(1 - norm(nu))},
        ),
        fault(
            "mean-not-neutralised",
            "The pair's mean keeps its part along the direction.",
            "Remove that part first.",
            centre=same,
        ),
        RAW_VECTORS._replace(
            variants=[
                {"words": same},
                {"words": same, "height": lambda nu: math.sqrt(abs(1 - dot(nu, nu)))},
            ]
        ),
        RAW_DIRECTION,
        ROUNDED,
    ],
    ordinary=_has_sides,
)
