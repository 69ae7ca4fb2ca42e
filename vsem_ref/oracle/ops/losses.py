"""sgns_loss and logistic_gradient: the classifier under word2vec, and on its own."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from vsem_ref.formulas import classifiers, sgns, vectors
from vsem_ref.formulas.sgns import sigmoid as exact
from vsem_ref.formulas.sgns import surprise
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, dot, transpose
from vsem_ref.oracle.compare import Expected
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    EPSILONS,
    NEGATED,
    ROUNDED,
    SLIPS,
    Step,
    base,
    changed,
    magnitude,
    need,
    number,
    same,
)
from vsem_ref.oracle.ops.sigmoids import LIMIT, SCORES, SIGMOID, Sigmoid

GUARD = {
    "none": ("−log σ", None),
    "add": ("−log(σ + ε)", lambda p, e: p + e),
    "floor": ("−log max(σ, ε)", max),
    "clip": ("σ is clipped to [ε, 1 − ε]", lambda p, e: min(max(p, e), 1 - e)),
}


def model(
    target: Vector,
    positive: Vector,
    negatives: Matrix,
    *,
    base: Step,
    sigmoid: Sigmoid,
    limit: float,
    guard: Step | None,
    epsilon: float,
    score: Step = dot,
    margins: Step = lambda positive, negatives: [positive, *vectors.scale(negatives, -1)],
    term: Step = lambda x, is_negative: surprise(x),
    total: Step = math.fsum,
    cancels: bool = False,
) -> Expected:
    scores = [score(c, target) for c in [positive, *negatives]]
    errors = [(len(target) + 2) * magnitude(c, target) for c in [positive, *negatives]]
    terms, slack = [], 0.0
    for i, (x, error) in enumerate(zip(margins(scores[0], scores[1:]), [*errors, 0])):
        # A table is looked up at σ(−x) here; one that takes 1 − σ(x) is a step away.
        argument = sigmoid.argument(x, limit)
        if argument is not None:
            plain = -x if argument == -math.inf else term(argument, i > 0)  # never infinite
            terms.append(-math.log(guard(exact(argument), epsilon)) if guard else plain)
            slack += error * exact(-x) + (len(errors) + 4) * abs(terms[-1]) + 2 * abs(x) + 4
        if argument is not None and i and (guard or cancels):  # 1 − σ(x) has lost digits.
            slack += 2 / max(exact(argument), epsilon if guard else 1e-17)
        if sigmoid.may_jump(x, limit, error * 2**-24):
            slack = math.inf
    return Expected(total(terms) * base(math.e), slack * 1.5)


def fixed() -> Iterator[Group]:
    yield Group(
        "plain",
        "a wrong formula",
        [
            ([1.0], [1.0], [[1.0], [-1.0]]),
            ([0.5, -0.25], [0.3, 0.8], [[-0.4, 0.1], [0.6, 0.9], [1.5, 0.2]]),
        ],
    )
    lists = [list(c) for n in range(3) for c in product([[-1], [1], [2]], repeat=n)]
    yield Group(
        "tiny",
        "every small input: no negatives, and repeated ones",
        product([[-1], [2]], [[-1], [1], [2]], lists),
    )
    yield Group(
        "right-angle", "a score of exactly 0", [([1, 0], [0, 1], []), ([1, 0], [0, 1], [[0, 2]])]
    )
    signed = [sign * x for x in SCORES for sign in (1.0, -1.0)]
    yield Group(
        "large",
        "a sigmoid that overflows, saturates or is clipped",
        [case for x in signed for case in (([1.0], [x], []), ([1.0], [0.3], [[x]]))],
    )
    yield Group(
        "many",
        "a product of sigmoids that underflows, or a cap on the negatives",
        [([1.0], [0.5], [[x + i / 8] for i in range(n)]) for x, n in [(0.1, 25), (9.0, 70)]],
    )


def draw(random: Random, size: int) -> list[Any]:
    d = random.randint(size // 2 + 1, size)
    target, positive, *negatives = draws.matrix(
        random, random.randint(2, 8), d, random.choice([0.1, 1.0, 1.0, 3.0])
    )
    return [target, positive, negatives]


def _ordinary(target: Vector, positive: Vector, negatives: Matrix) -> bool:
    return draws.in_range(target, positive, *negatives) and all(
        magnitude(c, target) <= 1000 for c in [positive, *negatives]
    )


def _margins(*formulas: Step) -> list[dict[str, Step]]:
    return [{"margins": formula} for formula in formulas]


def _naive(low: float, high: float = math.inf) -> dict[str, Step]:
    return {"term": lambda x, is_negative: need(low < x < high, surprise(x))}


_EXP_LIMITS = 709.78, 745.1, 88.72, 103.9  # where exp overflows and underflows, in each precision
SGNS_LOSS = Op(
    sgns.sgns_loss,
    model,
    fixed,
    draw,
    faults=[
        fault(
            "negatives-merged",
            "The negatives' scores are added up before the sigmoid.",
            "Take −ln σ(−c·w) for each, then add.",
            *_margins(lambda p, n: [p, -sum(n)], lambda p, n: [p, -sum(n)] if n else [p]),
        ),
        fault(
            "label-sign",
            "A score enters the sigmoid with the wrong sign.",
            "Use σ(c·w) for the positive, and σ(−c·w) for each negative.",
            *_margins(
                lambda p, n: [p, *n], lambda p, n: [-p, *n], lambda p, n: [-p, *(-x for x in n)]
            ),
        ),
        fault(
            "negatives-averaged",
            "The terms are averaged.",
            "Add them up.",
            {"total": lambda t: t[0] + sum(t[1:]) / max(1, len(t) - 1)},
            {"total": lambda t: t[0] + sum(t[1:]) / (len(t) - 1)},
            {"total": lambda t: sum(t) / len(t)},
        ),
        fault(
            "negatives-subtracted",
            "The negatives' terms have the opposite sign to the positive's.",
            "The minus in front covers both parts.",
            {"total": lambda t: t[0] - sum(t[1:])},
            {"total": lambda t: sum(t[1:]) - t[0]},
        ),
        fault(
            "dropped-negative",
            "Some negatives are left out: the first, the last, or all past a limit.",
            "Add a term for each.",
            *(
                changed("negatives", lambda n, s=s: n[s])
                for s in [
                    slice(1, None),
                    slice(-1),
                    slice(-1, None),
                    *(slice(k) for k in (0, 1, 5, 10, 20)),
                ]
            ),
        ),
        fault(
            "repeated-negative-once",
            "A negative that is drawn twice counts once.",
            "Add a term for each draw.",
            changed("negatives", lambda n: list(dict.fromkeys(map(tuple, n)))),
        ),
        fault(
            "positive-repeated",
            "The positive's term is added once for each negative.",
            "Add it once, outside the sum.",
            total=lambda t: t[0] * (len(t) - 1) + sum(t[1:]),
        ),
        fault(
            "positive-left-out",
            "The positive's term is missing.",
            "Add −ln σ(c₊·w).",
            total=lambda t: sum(t[1:]),
        ),
        fault(
            "no-negatives-fails",
            "An empty list of negatives causes an error or NaN.",
            "The loss is then the positive's term alone.",
            changed("negatives", lambda n: need(len(n) > 0, n)),
        ),
        fault(
            "missing-logarithm",
            "The sigmoids are added without their logarithms.",
            "Take −ln of each.",
            {"term": lambda x, n: -exact(x)},
            {"term": lambda x, n: exact(-x)},
        ),
        fault("cosine-for-dot", "The score is a cosine.", "Use the dot product.", score=cosine),
        fault(
            "dropped-element",
            "The dot product misses the first or the last element.",
            "Run from index 0 to n − 1.",
            {"score": lambda c, w: dot(c[:-1], w)},
            {"score": lambda c, w: dot(c[1:], w[1:])},
        ),
        fault(
            "sigmoid-overflow",
            "For a large score the exponential overflows, or σ rounds to 0 before its logarithm.",
            "Use −ln σ(x) = max(−x, 0) + log1p(exp(−|x|)).",
            *(_naive(-x) for x in _EXP_LIMITS),
            *(_naive(-x, x) for x in _EXP_LIMITS[::2]),
            _naive(-745.1, 709.78),
        ),
        fault(
            "one-minus-sigmoid",
            "1 − σ(x) loses its digits as x grows, and is 0 from x = 37.",
            "Use σ(−x), and take its logarithm with log1p.",
            *(
                {
                    "cancels": True,
                    "term": lambda x, negative, a=a, b=b, c=c: need(
                        -(a if negative else b) < x < (c if negative else math.inf), surprise(x)
                    ),
                }
                for a, b, c in [
                    (36.737, 709.78, 709.78),
                    (36.737, 709.78, math.inf),
                    (36.737, 745.1, math.inf),
                    (36.737, math.inf, math.inf),
                    (16.635, 88.72, math.inf),
                    (16.635, 103.9, math.inf),
                    (16.635, 88.72, 88.72),
                    (16.635, math.inf, math.inf),
                ]
            ),
        ),
        *SLIPS,
    ],
    conventions={
        "base": base("e"),
        "sigmoid": SIGMOID,
        "limit": LIMIT,
        "guard": Choice(GUARD),
        "epsilon": number(
            [*EPSILONS, 1e-7, 1e-6, 1e-5, 1e-100, 1e-300], 1e-5, lambda c: c["guard"] != "none"
        ),
    },
    sizes={3: 60, 10: 40, 300: 8},
    ordinary=_ordinary,
)


def gradient_model(
    features: Matrix,
    labels: Sequence[int],
    weights: Vector,
    *,
    reduction: Step,
    error: Step = lambda score, label: exact(score) - label,
    bias: tuple[int, int] = (1, 1),  # whether it enters the score, and gets a gradient
    finish: Step = same,
) -> Expected:
    rows = [[*x, bias[0]] for x in features]
    scores = vectors.product(rows, weights)
    errors = list(map(error, scores, labels))
    bounds = [
        (len(weights) + 2) * magnitude(x, weights) * exact(-abs(s)) + len(rows) + 4
        for x, s in zip(rows, scores)
    ]
    columns = transpose([[*x, bias[1]] for x in features])
    gradient = [reduction(dot(column, errors), len(rows)) for column in columns]
    return Expected(finish(gradient, weights), [magnitude(column, bounds) for column in columns])


def _labelled(random: Random, size: int) -> list[Any]:
    count, d = random.randint(1, 2 * size), random.randint(1, size)
    return [
        draws.matrix(random, count, d),
        [random.randint(0, 1) for _ in range(count)],
        draws.vector(random, d + 1),
    ]


LOGISTIC_GRADIENT = Op(
    classifiers.logistic_gradient,
    gradient_model,
    fixed=lambda: [
        Group(
            "scores",
            "a sigmoid that overflows",
            [
                ([[x], [0.5]], [y, 1], [1.0, 0.25])
                for x in (2.0, -2.0, 40.0, -40.0, 990.0, -990.0)
                for y in (0, 1)
            ],
        )
    ],
    draw=_labelled,
    faults=[
        NEGATED,
        fault(
            "bias-left-out",
            "The bias is missing from the score, or gets no gradient.",
            "Treat it as the weight of a feature that is always 1.",
            {"bias": (0, 1)},
            {"bias": (1, 0)},
            {"bias": (0, 0)},
        ),
        fault(
            "squared-error-gradient",
            "The error is multiplied by σ′, as for a squared loss.",
            "For cross-entropy it is p − y alone.",
            error=lambda s, y: (exact(s) - y) * exact(s) * exact(-s),
        ),
        fault(
            "missing-sigmoid",
            "The raw score, or a hard decision, stands in for the probability.",
            "Use p = σ(score).",
            {"error": lambda s, y: s - y},
            {"error": lambda s, y: (s > 0) - y},
        ),
        fault(
            "unasked-penalty",
            "The gradient of a penalty is included.",
            "Return that of the cross-entropy alone.",
            {"finish": vectors.add},
            {"finish": lambda g, w: vectors.add(g, [*w[:-1], 0])},
        ),
        fault(
            "sigmoid-overflow",
            "For a large score the exponential overflows.",
            "Compute σ from exp(−|x|).",
            *(
                {"error": lambda s, y, sign=sign: need(sign * s < 709.78, exact(s) - y)}
                for sign in (-1, 1)
            ),
        ),
        ROUNDED,
    ],
    conventions={
        "reduction": Choice(
            {
                "sum": ("the sum over the rows", same),
                "mean": ("the mean over the rows", lambda x, n: x / n),
            }
        )
    },
    sizes={3: 30, 8: 15, 30: 2},
    ordinary=lambda features, labels, weights: all(magnitude(x, weights) <= 1000 for x in features),
)
