"""spearman, dat and average_precision."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from vsem_ref.formulas import evaluation, retrieval
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, dot
from vsem_ref.oracle.compare import NO_VALUE, Expected
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import NEGATED, ROUNDED, Step, same


def _pearson(x: Vector, y: Vector) -> float:
    return cosine(*([value - math.fsum(v) / len(v) for value in v] for v in (x, y)))


def _shortcut(x: Vector, y: Vector) -> float:
    return 1 - 6 * math.dist(x, y) ** 2 / (len(x) ** 3 - len(x))


def _argsort(v: Vector) -> list[int]:
    return sorted(range(len(v)), key=v.__getitem__)


def spearman_model(
    x: Vector,
    y: Vector,
    *,
    ranks: Step = evaluation.ranks,
    correlation: Step = _pearson,
    tests_constant: bool = True,
) -> Expected:
    if tests_constant and (len(set(x)) < 2 or len(set(y)) < 2):
        return Expected(NO_VALUE, undefined=True)
    # Σxy − n·x̄·ȳ cancels, by as much as n when nearly all the ranks tie.
    return Expected(correlation(ranks(x), ranks(y)), 8 * len(x) + 16)


def _rated() -> Iterator[Group]:
    yield Group(
        "plain",
        "ranks, not values",
        [
            ([1, 2, 30, 4], [1, 3, 2, 40]),
            ([1, 2, 2, 4], [1, 3, 2, 4]),
            ([9, 10, 100, -3], [0.5, 0.25, 2.5, 1.5]),
        ],
    )
    yield Group(
        "long",
        "squared ranks that outgrow 32 bits",
        [(list(range(2500)), [i * 7 % 300 - i for i in range(2500)])],
    )
    tiny = [list(v) for v in product((1, 2, 3), repeat=3) if len(set(v)) > 1]
    yield Group("tiny", "every pattern of ties", product([[1, 2, 3], [2, 1, 1], [3, 1, 3]], tiny))
    yield Group(
        "constant",
        "what is answered when one side never varies",
        [([1, 1, 1], [1, 2, 3]), ([1, 2], [5, 5])],
    )


def _ratings(random: Random, size: int) -> list[Any]:
    n = random.randint(2, 3 * size)
    return [
        draws.counts(random, n, 10) if random.randint(0, 1) else draws.vector(random, n)
        for _ in "xy"
    ]


def _either(*variants: dict[str, Any]) -> list[dict[str, Any]]:
    return [variant | {"tests_constant": tests} for variant in variants for tests in (True, False)]


SPEARMAN = Op(
    evaluation.spearman,
    spearman_model,
    _rated,
    _ratings,
    faults=[
        fault(
            "no-ties-shortcut",
            "It uses 1 − 6ΣD²/(n³ − n), which is wrong with ties.",
            "Take Pearson's r of the mean ranks.",
            *_either({"correlation": _shortcut}),
        ),
        fault(
            "ties-not-averaged",
            "Tied values get different ranks, or the lowest, highest or next one.",
            "Give them the mean of their places.",
            *_either(
                *(
                    {"ranks": f, "correlation": c}
                    for c in (_pearson, _shortcut)
                    for f in (
                        lambda v: _argsort(_argsort(v)),
                        lambda v: [sum(y < x for y in v) for x in v],
                        lambda v: [sum(y <= x for y in v) for x in v],
                        lambda v: [sorted(set(v)).index(x) for x in v],
                    )
                )
            ),
        ),
        fault(
            "order-for-ranks",
            "The sorting permutation stands in for the ranks.",
            "Invert it: the rank of an item is its place in that order.",
            *_either({"ranks": _argsort}),
        ),
        fault(
            "not-ranked", "It returns Pearson's r of the values.", "Rank them first.", ranks=same
        ),
        fault(
            "ranks-not-centred",
            "It returns the cosine of the ranks.",
            "Subtract their mean first.",
            *_either({"correlation": cosine}),
        ),
        NEGATED,
        ROUNDED,
    ],
    ordinary=lambda x, y: len(set(x)) > 1 < len(set(y)),
    has_undefined=True,
)


def dat_model(
    vectors: Matrix,
    *,
    chosen: slice = slice(7),
    pairs: Step = lambda v: combinations(v, 2),
    distance: Step = lambda v, w: 1 - cosine(v, w),
    times: float = 100,
) -> Expected:
    distances = [distance(v, w) for v, w in pairs(vectors[chosen])]
    return Expected(
        times * math.fsum(distances) / len(distances),
        100 * (len(vectors[0]) + 50) * max(1, *map(abs, distances)),
    )


DAT = Op(
    evaluation.dat,
    dat_model,
    fixed=lambda: [
        Group(
            "plain",
            "the first seven words, and every pair of them",
            [[[[1, i * i - 9] for i in range(n)]] for n in (7, 8, 10)],
        )
    ],
    draw=lambda random, size: [
        draws.points(random, random.randint(7, 10), random.randint(2, size))
    ],
    faults=[
        fault(
            "not-the-first-seven",
            "It scores other words than the first seven.",
            "Keep the first seven valid words.",
            *({"chosen": s} for s in (slice(None), slice(6), slice(8), slice(-7, None))),
        ),
        fault(
            "wrong-pairs",
            "The mean includes each word with itself, or only adjacent words.",
            "Average over the 21 pairs.",
            {"pairs": lambda v: product(v, v)},
            {"pairs": pairwise},
            {"times": 75},
        ),
        fault(
            "similarity-for-distance",
            "It averages cosines, or distances that are not 1 − cos.",
            "Average 1 − cos.",
            *(
                {"distance": f}
                for f in (
                    cosine,
                    math.dist,
                    lambda v, w: 1 - dot(v, w),
                    lambda v, w: 1 - abs(cosine(v, w)),
                )
            ),
        ),
        fault(
            "wrong-scale",
            "The mean distance is not multiplied by 100, or is not a mean.",
            "Return 100 × the mean.",
            *({"times": t} for t in (1, 50, 200, 2100)),
        ),
        ROUNDED,
    ],
    sizes={3: 15, 8: 10, 50: 2},
    ordinary=lambda vectors: draws.moderate(vectors),
)

PRECISION = {
    "plain": ("the precision at each relevant item", same),
    "interpolated": (
        "the best precision at that item or a later one",
        lambda p: [max(p[i:]) for i in range(len(p))],
    ),
}


def precision_model(
    ranking: Sequence[str],
    relevant: Sequence[str],
    *,
    interpolation: Step,
    precision: Step = lambda found, rank: found / rank,
    divisor: Step = lambda wanted, found, listed: wanted,
) -> Expected:
    if not relevant:
        return Expected(NO_VALUE, undefined=True)
    hits = [rank for rank, item in enumerate(ranking, 1) if item in relevant]
    total = math.fsum(interpolation([precision(found, rank) for found, rank in enumerate(hits, 1)]))
    return Expected(
        total and total / divisor(len(relevant), len(hits), len(ranking)), len(ranking) + 4
    )


def _ranked(random: Random, size: int) -> list[Any]:
    items = draws.words(3 * size)
    return [
        random.sample(items, random.randint(1, len(items))),
        random.sample(items, random.randint(1, size)),
    ]


AVERAGE_PRECISION = Op(
    retrieval.average_precision,
    precision_model,
    fixed=lambda: [
        Group(
            "tiny",
            "every short ranking, with relevant items found and not",
            [
                (["aa", "bb", "cc"][:n], list(c))
                for n in (3, 1)
                for size in range(5)
                for c in combinations(["aa", "bb", "cc", "dd"], size)
            ],
        )
    ],
    draw=_ranked,
    faults=[
        fault(
            "wrong-divisor",
            "The sum is divided by the items found or listed, or not at all.",
            "Divide by the number of relevant items, retrieved or not.",
            *(
                {"divisor": f}
                for f in (
                    lambda w, f, n: f,
                    lambda w, f, n: n,
                    lambda w, f, n: min(w, n),
                    lambda w, f, n: 1,
                )
            ),
        ),
        fault(
            "rank-off-by-one",
            "The rank or the number found is one off.",
            "Count both from 1, with the current item.",
            *(
                {"precision": f}
                for f in (
                    lambda f, r: f / (r + 1),
                    lambda f, r: (f - 1) / r,
                    lambda f, r: f / (r - 1),
                    lambda f, r: f / max(1, r - 1),
                )
            ),
        ),
        fault(
            "reciprocal-ranks",
            "It adds 1/rank for each relevant item.",
            "Add the precision there: the number found so far over the rank.",
            precision=lambda f, r: 1 / r,
        ),
        ROUNDED,
    ],
    conventions={"interpolation": Choice(PRECISION)},
    ordinary=lambda ranking, relevant: bool(ranking and relevant),
    has_undefined=True,
)
