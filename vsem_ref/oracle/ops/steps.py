"""sgns_step and cbow_step. An SGNS step is a CBOW step with one word of context."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from vsem_ref.formulas import cbow, sgns
from vsem_ref.formulas.sgns import sigmoid as exact
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot, mean, scale, unit
from vsem_ref.oracle.compare import Expected
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    HALF_PRECISION,
    ROUNDED,
    Step,
    changed,
    distinct,
    magnitude,
    need,
    same,
)
from vsem_ref.oracle.ops.sigmoids import LIMIT, SCORES, SIGMOID, Sigmoid

ORDER = {
    "simultaneous": ("every gradient is taken at the old values", "simultaneous"),
    "sequential": ("each output moves at once, and the input last, as in word2vec.c", "sequential"),
    "per-sample": ("the input too moves after each sample", "per-sample"),
}
CLASH = {
    "counted": ("a negative equal to the positive counts", lambda negatives, positive: negatives),
    "skipped": (
        "a negative equal to the positive is skipped",
        lambda negatives, positive: [n for n in negatives if n != positive],
    ),
}
COMBINE = {
    "mean": ("the mean of the context", True),
    "sum": ("its sum, so that each word gets the whole gradient", False),
}


def cbow_model(
    inputs: Matrix,
    outputs: Matrix,
    context: Sequence[int],
    positive: int,
    negatives: Sequence[int],
    rate: float,
    *,
    order: str,
    clash: Step,
    sigmoid: Sigmoid,
    limit: float,
    combine: bool = True,
    error: Step = lambda p, label, x: p - label,
    labels: tuple[int, int, int] = (1, 0, 0),  # of the positive, a negative, and one equal to it
    input_rate: Step = same,  # of the rate, the size of the context and the number of negatives
    output_rate: Step = lambda rate, label, k: rate,
    receivers: Step = same,  # the context rows that are moved
    stale: str = "",  # which gradient wrongly reads the other's new values
    overwrites: bool = False,
    gathers: Step = add,
    finish: Step = same,
) -> Expected:
    new_in, new_out, n, k = list(inputs), list(outputs), len(context), len(negatives)
    share = 1 / n if combine else 1
    samples = [
        (positive, labels[0]),
        *((row, labels[1 + (row == positive)]) for row in clash(negatives, positive)),
    ]
    # Bounds on the error of each row, and of the hidden vector, in roundings. They grow as it runs.
    slack_in, slack_out = [2 * _top(row) for row in inputs], [2 * _top(row) for row in outputs]
    slack_hidden = (n + 2) * n * share * max(_top(inputs[row]) for row in context)

    def hidden_of(rows: Matrix) -> Vector:
        return scale(mean([rows[row] for row in context]), n * share)

    def move_inputs(gradient: Vector, slack: float) -> None:
        step = input_rate(rate, n, k) * share
        for row in receivers(context):
            new_in[row] = add(new_in[row], gradient, -step)
            slack_in[row] += abs(step) * (slack + 4 * _top(gradient)) + (k + 2) * _top(new_in[row])

    hidden, gradient, slack_gradient, moves = hidden_of(inputs), [0.0] * len(inputs[0]), 0.0, []
    for row, label in samples:
        c = outputs[row] if order == "simultaneous" else new_out[row]
        x, slack_c = dot(c, hidden), 2 * _top(c) if order == "simultaneous" else slack_out[row]
        slack_x = (
            (len(c) + 2) * magnitude(c, hidden)
            + slack_hidden * sum(map(abs, c))
            + slack_c * sum(map(abs, hidden))
        )
        p = sigmoid(x, limit)
        e = 0.0 if p is None else error(p, label, x)
        # σ passes on the error of x by its slope, which is below σ(−|x|); a table does not.
        # An x that cancels to 0 lies on a table's step, and float32 may put it on either side.
        slack_e = (
            math.inf
            if sigmoid.may_jump(x, limit, slack_x * 2**-24)
            else 4 + (0 if sigmoid.reach else slack_x * exact(-abs(x)))
        )
        step = output_rate(rate, label, k)
        new_out[row] = add(outputs[row] if overwrites else new_out[row], hidden, -step * e)
        slack_out[row] += abs(step) * (
            slack_e * _top(hidden) + abs(e) * (slack_hidden + 4 * _top(hidden))
        ) + 2 * _top(new_out[row])
        moves.append((row, e))
        gradient = gathers(gradient, new_out[row] if stale == "input, at once" else c, e)
        slack_gradient += slack_e * _top(c) + abs(e) * (slack_c + (k + 2) * _top(c))
        if order == "per-sample":
            move_inputs(gradient, slack_gradient)
            hidden, gradient, slack_gradient = hidden_of(new_in), scale(gradient, 0), 0.0
            slack_hidden += n * share * max(slack_in[row] for row in context)
    if stale == "input":
        gradient = [math.fsum(e * new_out[row][j] for row, e in moves) for j in range(len(hidden))]
    move_inputs(gradient, slack_gradient)
    if stale == "outputs":
        new_out = list(outputs)
        for row, e in moves:
            new_out[row] = add(new_out[row], hidden_of(new_in), -rate * e)
    weights = {"inputs": new_in, "outputs": new_out}
    return Expected(
        finish(weights, inputs, outputs), {"inputs": _known(slack_in), "outputs": _known(slack_out)}
    )


def sgns_model(
    inputs: Matrix,
    outputs: Matrix,
    target: int,
    positive: int,
    negatives: Sequence[int],
    rate: float,
    **steps: Any,
) -> Expected:
    return cbow_model(inputs, outputs, [target], positive, negatives, rate, **steps)


def _top(v: Vector) -> float:
    return max(map(abs, v))


def _known(slack: list[float]) -> list[float]:
    return [x if x == x else math.inf for x in slack]  # ∞ × 0


def fixed(contexts: list[Any], single: Any) -> Iterator[Group]:
    inputs, outputs = [[0.7, -0.4], [0.2, 0.9], [-1.1, 0.3]], [[0.3, 0.8], [-0.4, 0.1], [0.6, 1.3]]
    lists = [list(c) for n in range(4) for c in product(range(3), repeat=n) if n < 3 or c[0] < 1]
    yield Group(
        "plain",
        "a wrong gradient",
        [
            ([[0.7], [0.2]], [[0.3], [-0.8]], context, 0, [1], 0.5)
            for context in [single, *([[0, 1]] if single else [])]
        ],
    )
    yield Group(
        "rows",
        "repeated rows, a negative equal to the positive, and no negatives",
        [
            (inputs, outputs, context, positive, negatives, 0.5)
            for context in contexts
            for positive in (0, 2)
            for negatives in lists
        ],
    )
    yield Group(
        "shape",
        "matrices of different heights, and integers",
        [
            ([[1, 2]], [[0, 1], [1, -1], [2, 0]], single, 2, [1], 0.25),
            ([[1, 0], [0, 1], [1, 1]], [[1, 2]], contexts[-1], 0, [], 1.0),
            ([[0.5, 0.25]], [[0.0, 0.0], [0.0, 0.0]], single, 0, [1], 0.5),
        ],
    )
    signed = [sign * x for x in SCORES for sign in (1.0, -1.0)]
    yield Group(
        "large",
        "a sigmoid that overflows, saturates or is tabulated",
        [([[1.0]], [[x], [0.3]], single, i, [1 - i], 0.25) for x in signed for i in (0, 1)],
    )
    yield Group(
        "scale",
        "a guard or a clip on the gradient",
        [
            ([[a, a / 2]], [[b, -b / 4], [-b / 2, b]], single, 0, [1], 0.025)
            for a, b in [(1e-5, 1e-5), (1e-5, 1e5), (1e5, 1e-5), (30.0, 0.01)]
        ],
    )
    tall = [[(i * 37 % 101 + 1) / 100] for i in range(300)]
    rows = [list(range(299, 299 - n, -1)) for n in (10, 41)] if single else [299]
    yield Group(
        "tall",
        "row numbers above 255, and a cap on the context",
        [(tall, tall[::-1], context, 280, [270, 3], 0.5) for context in rows],
    )
    yield Group(
        "many",
        "a cap on the negatives",
        [([[0.7]], [[i / 16 - 0.9] for i in range(30)], single, 0, list(range(1, 30)), 0.025)],
    )


def draw(random: Random, size: int, is_cbow: bool) -> list[Any]:
    d, height = random.randint(size // 2 + 1, size), random.randint(2, 6)
    inputs, outputs = (draws.matrix(random, height, d, min(1.0, 2 / d**0.5)) for _ in "io")
    context, negatives = (
        [random.randint(0, height - 1) for _ in range(random.randint(1, 6))] for _ in "cn"
    )
    return [
        inputs,
        outputs,
        context if is_cbow else context[0],
        random.randint(0, height - 1),
        negatives,
        random.choice([0.025, 0.1, 0.5]),
    ]


def _ordinary(inputs: Matrix, outputs: Matrix, rate: float, **rows: Any) -> bool:
    return (
        draws.in_range(*inputs, *outputs)
        and 1e-3 <= rate <= 1
        and all(magnitude(v, c) <= 1000 for v in inputs for c in outputs)
    )


def _rates(inputs: float, positive: float, negative: float) -> dict[str, Step]:
    return {
        "input_rate": lambda rate, n, k: inputs * rate,
        "output_rate": lambda rate, label, k: rate * (positive if label else negative),
    }


def _clipped(top: float) -> dict[str, Step]:
    def clip(new: Matrix, old: Matrix) -> Matrix:
        return [[y + max(-top, min(top, x - y)) for x, y in zip(*rows)] for rows in zip(new, old)]

    return {
        "finish": lambda w, inputs, outputs: {
            "inputs": clip(w["inputs"], inputs),
            "outputs": clip(w["outputs"], outputs),
        }
    }


FAULTS = [
    fault(
        "gradient-ascent",
        "A step goes up the gradient, for both matrices or for one.",
        "Subtract rate × (σ − label) × the other vector.",
        _rates(-1, -1, -1),
        _rates(-1, 1, 1),
        _rates(1, -1, -1),
    ),
    fault(
        "label-sign",
        "The positive or the negatives have the wrong label or sign.",
        "The error is σ(c·w) − 1 for the positive, and σ(c·w) for a negative.",
        *({"labels": (a, b, b)} for a, b in [(0, 1), (1, 1), (0, 0), (1, -1)]),
        *(
            {"error": f}
            for f in (
                lambda p, y, x: p - 1 if y else -p,
                lambda p, y, x: p - 1 if y else 1 - p,
                lambda p, y, x: 1 - p - y,
                lambda p, y, x: 1 - p if y else p,
            )
        ),
    ),
    fault(
        "label-by-row",
        "A negative that equals the positive is trained as a positive.",
        "Label samples by their place in the list, not by their row.",
        labels=(1, 0, 1),
    ),
    fault(
        "rows-not-updated",
        "The input, the positive or the negatives are never moved.",
        "Every vector in the loss gets a step.",
        _rates(0, 1, 1),
        _rates(1, 0, 0),
        _rates(1, 1, 0),
        _rates(1, 0, 1),
        _rates(0, 0, 0),
    ),
    fault(
        "wrong-rate",
        "The rate is left out, applied twice, doubled or halved.",
        "Multiply each gradient by it once.",
        *(
            changed("rate", f)
            for f in (
                lambda r: 1,
                lambda r: r * r,
                lambda r: 2 * r,
                lambda r: r / 2,
                lambda r: 0.025,
            )
        ),
        *({"input_rate": lambda rate, n, k, p=p: rate**p} for p in (0, 2)),
        {"output_rate": lambda rate, label, k: 1},
    ),
    fault(
        "updated-value-used",
        "One side's gradient is taken from the other side's vectors after they have moved.",
        "Keep the old vectors until both gradients are taken.",
        {"stale": "input"},
        {"stale": "input, at once"},
        {"stale": "outputs"},
    ),
    fault(
        "repeated-row-overwritten",
        "A row that is sampled twice keeps only its last update.",
        "Add each update, as numpy.add.at does; `rows[index] += …` does not.",
        {"overwrites": True},
    ),
    fault(
        "repeated-negative-once",
        "A negative that is drawn twice counts once.",
        "Take a step for each draw.",
        changed("negatives", distinct),
    ),
    fault(
        "dropped-negative",
        "Some negatives are left out: the first, the last, or all past a limit.",
        "Take a step for each.",
        *(
            changed("negatives", lambda n, s=s: n[s])
            for s in [slice(1, None), slice(-1), *(slice(k) for k in (0, 1, 5, 10, 20))]
        ),
    ),
    fault(
        "wrong-negatives-skipped",
        "A negative is skipped because its row number is 0, or is that of the input.",
        "Only a negative equal to the positive may be skipped.",
        changed("negatives", lambda n: [row for row in n if row]),
        {
            "before": lambda **args: (
                args
                | {
                    "negatives": [
                        row
                        for row in args["negatives"]
                        if row not in args.get("context", [args.get("target")])
                    ]
                }
            )
        },
    ),
    fault(
        "input-gradient-not-summed",
        "The input's gradient holds only one sample's part.",
        "Add up e·c over the positive and all the negatives.",
        {"gathers": lambda total, c, e: scale(c, e)},
        {"gathers": lambda total, c, e: total if any(total) else scale(c, e)},
    ),
    fault(
        "negatives-averaged",
        "The gradient is divided by the number of samples.",
        "The loss is a sum.",
        {"input_rate": lambda rate, n, k: rate / (k + 1)},
        {
            "input_rate": lambda rate, n, k: rate / (k + 1),
            "output_rate": lambda rate, label, k: rate / (k + 1),
        },
        {
            "before": lambda **args: (
                args | {"error": lambda p, y, x: p - 1 if y else p / len(args["negatives"])}
            )
        },
    ),
    fault(
        "no-negatives-fails",
        "An empty list of negatives causes an error or NaN.",
        "Take the positive's step alone.",
        changed("negatives", lambda n: need(len(n) > 0, n)),
    ),
    fault(
        "squared-error-gradient",
        "The error is multiplied by σ′, as for a squared loss.",
        "For cross-entropy it is σ − label alone.",
        error=lambda p, y, x: (p - y) * p * (1 - p),
    ),
    fault(
        "missing-sigmoid",
        "The raw score stands in for the probability.",
        "Use σ(c·w).",
        error=lambda p, y, x: x - y,
    ),
    fault(
        "large-scores-skipped",
        "A sample with a large score gives no update, even when it is the most wrong.",
        "Let σ saturate at 0 or 1, and take the step.",
        *({"sigmoid": Sigmoid("skip"), "limit": limit} for limit in (6, 8, 10, 20)),
    ),
    fault(
        "sigmoid-overflow",
        "For a large score the exponential overflows.",
        "Compute σ from exp(−|x|).",
        *(
            {"error": lambda p, y, x, f=f, top=top: need(f(x, y) < top, p - y)}
            for top in (709.78, 88.72)
            for f in (lambda x, y: -x, lambda x, y: x, lambda x, y: x if y else -x)
        ),
    ),
    fault(
        "gradient-clipped",
        "The change to each number is capped.",
        "Take the whole step.",
        *map(_clipped, (0.1, 0.5, 1, 5)),
    ),
    fault(
        "matrices-swapped",
        "The two matrices are returned in each other's place.",
        "`inputs` holds the targets, and `outputs` the contexts.",
        undo=lambda args, w: {"inputs": w["outputs"], "outputs": w["inputs"]},
    ),
    fault(
        "rows-normalised",
        "The rows are scaled to length 1 after the step.",
        "Leave their lengths alone.",
        finish=lambda w, *old: {name: list(map(unit, rows)) for name, rows in w.items()},
    ),
    ROUNDED,
    HALF_PRECISION,
]
CBOW_FAULTS = [
    fault(
        "cbow-undivided-gradient",
        "Each of the n context words gets the whole gradient of their mean,"
        " n times the true one, as in word2vec.c and gensim.",
        "Divide it by n, as kōan does.",
        combine=True,
        input_rate=lambda rate, n, k: rate * n,
    ),
    fault(
        "cbow-overdivided-gradient",
        "A gradient is divided by the size of the context once too often.",
        "Divide only the context's, once, and only for a mean.",
        {"input_rate": lambda rate, n, k: rate / n},
        {
            "before": lambda **args: (
                args | {"output_rate": lambda rate, label, k: rate / len(args["context"])}
            )
        },
    ),
    fault(
        "repeated-context-once",
        "A word that is twice in the context counts once.",
        "Count each occurrence, in the mean and in the update.",
        {"receivers": distinct},
        changed("context", distinct),
        {"receivers": distinct, "combine": True, "input_rate": lambda rate, n, k: rate * n},
    ),
    fault(
        "dropped-context",
        "Some of the context is left out.",
        "Average over all of it, and move all of it.",
        *(
            variant
            for s in (slice(1), slice(-1, None), slice(1, None), slice(-1), slice(10), slice(20))
            for variant in (
                {"receivers": lambda c, s=s: c[s]},
                changed("context", lambda c, s=s: c[s] or c),
            )
        ),
    ),
]
_CONVENTIONS = {"order": Choice(ORDER), "clash": Choice(CLASH), "sigmoid": SIGMOID, "limit": LIMIT}
_LIBRARIES = {
    "word2vec.c": {"order": "sequential", "clash": "skipped", "sigmoid": "word2vec-table"},
    "gensim": {"order": "sequential", "clash": "skipped", "sigmoid": "gensim-table"},
}

SGNS_STEP = Op(
    sgns.sgns_step,
    sgns_model,
    lambda: fixed([0, 1, 2], 0),
    lambda random, size: draw(random, size, False),
    FAULTS,
    _CONVENTIONS,
    _LIBRARIES,
    {3: 50, 10: 30, 300: 3},
    _ordinary,
)
CBOW_STEP = Op(
    cbow.cbow_step,
    cbow_model,
    lambda: fixed([[1], [0, 1], [2, 0, 2]], [0]),
    lambda random, size: draw(random, size, True),
    CBOW_FAULTS + FAULTS,
    _CONVENTIONS | {"combine": Choice(COMBINE)},
    _LIBRARIES,
    {3: 50, 10: 30, 300: 3},
    _ordinary,
)
