"""noise_distribution and keep_probability: how often word2vec draws a word, and keeps it."""

import math
from collections.abc import Iterator
from itertools import accumulate, product
from typing import Any

from vsem_ref.formulas import sgns, training
from vsem_ref.formulas.vectors import Vector
from vsem_ref.oracle.compare import Expected
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    HALF_PRECISION,
    LARGE_EPSILONS,
    ROUNDED,
    SLIGHT_EPSILON,
    Step,
    divide,
    narrow_counts,
    need,
    same,
    summed,
    wrap,
)


def model(
    counts: Vector,
    alpha: float,
    *,
    guard: int,
    epsilon: float,
    store: Step = same,
    power: Step = math.pow,
    total: Step = lambda powers, counts, alpha: math.fsum(powers),
    finish: Step = same,
) -> Expected:
    powers = [power(store(n), alpha) for n in counts]
    divisor = total(powers, counts, alpha) + guard * epsilon
    shares = finish([divide(x, divisor) for x in powers])
    # A power taken as exp(α ln n) is off by α ln n roundings, above and below the line.
    relative = summed(len(counts)) + 8 + 6 * alpha * math.log(1 + sum(counts))
    return Expected(shares, [relative * abs(p) for p in shares])


def fixed() -> Iterator[Group]:
    alphas = 0.75, 1.0, 0.5
    yield Group(
        "plain", "the exponent and the sum", product([[16, 1], [1, 16], [5, 81, 2]], (*alphas, 2.0))
    )
    tiny = [list(c) for n in (1, 2, 3) for c in product((0, 1, 2, 7), repeat=n) if any(c)]
    yield Group("tiny", "every short list: zeros, ties and order", product(tiny, alphas))
    large = [[n, 1] for n in (100, 200, 2048, 3001, 40000, 70000, 10**9)] + [[10**9] * 5 + [3]]
    yield Group("large", "counts and sums that outgrow narrow types", product(large, alphas))
    yield Group(
        "long", "a cap on the vocabulary", [([1 + 5000 // n for n in range(1, 1200)], 0.75)]
    )


def _total(*formulas: Step) -> list[dict[str, Step]]:
    return [{"total": formula} for formula in formulas]


NOISE_DISTRIBUTION = Op(
    sgns.noise_distribution,
    model,
    fixed,
    draw=lambda random, size: [
        draws.counts(random, random.randint(1, size), 10 ** random.randint(1, 9)),
        random.choice([0.75, 0.75, 1.0, 0.5, 0.3, 1.5]),
    ],
    faults=[
        fault(
            "alpha-ignored",
            "α is not used: the exponent is a constant.",
            "Raise the counts to the α that is given.",
            *({"power": lambda n, alpha, c=c: n**c} for c in (1, 0.75, 0.5)),
            {"power": lambda n, alpha: 1},
            {"power": lambda n, alpha: n ** int(alpha)},
        ),
        fault(
            "alpha-inverted",
            "The exponent is 1/α, −α or 1 − α.",
            "Use α.",
            *(
                {"power": f}
                for f in (
                    lambda n, a: n ** (1 / a),
                    lambda n, a: n and n**-a,
                    lambda n, a: n ** (1 - a),
                )
            ),
        ),
        fault(
            "smoothing-not-normalised",
            "The powers are not divided by their own sum, so they do not add up to 1.",
            "Divide by Σ n^α.",
            *_total(
                lambda p, n, a: sum(n) ** a,
                lambda p, n, a: sum(n),
                lambda p, n, a: sum(x**0.75 for x in n),
                lambda p, n, a: 1,
                lambda p, n, a: max(p),
                lambda p, n, a: math.hypot(*p),
            ),
        ),
        fault(
            "dropped-element",
            "The sum misses the first or the last count.",
            "Sum over all of them.",
            *_total(lambda p, n, a: sum(p[1:]), lambda p, n, a: sum(p[:-1])),
        ),
        fault(
            "cumulative",
            "It returns the running sums of the probabilities.",
            "Return each word's own share.",
            finish=lambda p: list(accumulate(p)),
        ),
        fault(
            "reordered",
            "The probabilities are sorted, so they no longer line up with the counts.",
            "Keep the order of the input.",
            {"finish": sorted},
            {"finish": lambda p: sorted(p, reverse=True)},
        ),
        fault(
            "zeros-dropped",
            "Words with a zero count are missing from the result.",
            "Give them probability 0.",
            finish=lambda p: [x for x in p if x],
        ),
        fault(
            "unasked-smoothing",
            "Counts are raised by 1, or to at least 1.",
            "Use them as they are.",
            {"store": lambda n: n + 1},
            {"store": lambda n: n or 1},
        ),
        fault(
            "zero-count-fails",
            "A zero count gives NaN or an error.",
            "0^α is 0: do not take its logarithm.",
            store=lambda n: need(n > 0, n),
        ),
        fault(
            "truncated-to-integer",
            "The powers, or their sum, are stored as whole numbers.",
            "Keep them in floating point.",
            *_total(lambda p, n, a: sum(map(int, p)), lambda p, n, a: int(sum(p))),
            *({"power": lambda n, alpha, f=f: f(n**alpha)} for f in (int, round)),
        ),
        fault(
            "integer-overflow",
            "The sum is kept in a 32-bit integer, and wraps around.",
            "Sum in floating point.",
            *_total(
                lambda p, n, a: wrap(sum(p), 32),
                lambda p, n, a: wrap(sum(p), 32) if a == 1 else sum(p),
            ),
        ),
        fault(
            "large-guard",
            "A constant above 1e-8 is added to the sum.",
            "Remove it: the sum is never 0.",
            *({"guard": 1, "epsilon": e} for e in [*LARGE_EPSILONS, 1]),
        ),
        *narrow_counts("store"),
        ROUNDED,
        HALF_PRECISION,
    ],
    conventions={
        "guard": Choice({"none": ("no guard", 0), "add": ("Σ n^α + ε", 1)}, slight=True),
        "epsilon": SLIGHT_EPSILON,
    },
    sizes={4: 40, 20: 30, 400: 4},
    ordinary=lambda counts, alpha: (
        any(counts) and all(type(n) is int and n <= 10**9 for n in counts) and 0.1 <= alpha <= 2
    ),
)

FORMULA = {
    "code": ("√(t/f) + t/f, as in word2vec.c", lambda ratio: math.sqrt(ratio) + ratio),
    "paper": ("√(t/f), as in the word2vec paper", math.sqrt),
}


def keep_model(
    counts: Vector,
    threshold: float,
    *,
    formula: Step,
    total: Step = sum,
    finish: Step = lambda p: min(p, 1.0),
) -> Expected:
    chances: list[Any] = [finish(formula(threshold * total(counts) / n)) for n in counts]
    return Expected(chances, [(summed(len(counts)) + 8) * max(1, abs(p)) for p in chances])


KEEP_PROBABILITY = Op(
    training.keep_probability,
    keep_model,
    fixed=lambda: [
        Group(
            "plain",
            "the formula and its cap",
            product([[4, 1, 5], [1], [1000, 1], [10**9] * 3 + [7]], (0.1, 1e-3, 1e-5)),
        )
    ],
    draw=lambda random, size: [
        draws.counts(random, random.randint(1, size), 10 ** random.randint(1, 9), least=1),
        random.choice([0.01, 1e-3, 1e-5]),
    ],
    faults=[
        fault(
            "wrong-total",
            "Frequency is not measured against the number of tokens.",
            "f is the count over the sum of all counts.",
            {"total": len},
            {"total": max},
            {"total": lambda counts: 1},
        ),
        fault("not-capped", "The chance can be above 1.", "Take min(1, …).", finish=same),
        fault(
            "discard-probability",
            "It returns the chance of dropping the word.",
            "Subtract it from 1.",
            finish=lambda p: max(1 - p, 0.0),
        ),
        fault(
            "ratio-inverted",
            "It uses f/t where t/f belongs.",
            "Frequent words must get the low chances.",
            {"formula": lambda r: r**-0.5 + 1 / r},
            {"formula": lambda r: r**-0.5},
        ),
        ROUNDED,
    ],
    conventions={"formula": Choice(FORMULA)},
    ordinary=lambda counts, threshold: bool(counts) and min(counts) >= 1 and 1e-6 <= threshold < 1,
)
