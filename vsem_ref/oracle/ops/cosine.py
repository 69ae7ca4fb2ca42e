"""cosine, and the guards and faults of every op that is built on it."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from operator import mul
from random import Random
from typing import Any

from vsem_ref.formulas import vectors
from vsem_ref.formulas.vectors import Vector, dot, norm
from vsem_ref.oracle.compare import NO_VALUE, Expected, finite
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    EPSILON,
    EPSILONS,
    LARGE_EPSILONS,
    SLIPS,
    Step,
    deep,
    divide,
    half,
    magnitude,
    need,
    number,
    same,
    wrap,
)


def _under_the_roots(a: float, b: float, epsilon: float) -> float:
    return math.sqrt((a * a + epsilon) * (b * b + epsilon))


# Each makes the denominator from the two lengths and ε.
GUARD = Choice(
    {
        "none": ("‖v‖‖w‖", lambda a, b, e: a * b),
        "add": ("‖v‖‖w‖ + ε", lambda a, b, e: a * b + e),
        "floor": ("max(‖v‖‖w‖, ε)", lambda a, b, e: max(a * b, e)),
        "add-each": ("(‖v‖ + ε)(‖w‖ + ε)", lambda a, b, e: (a + e) * (b + e)),
        "floor-each": ("max(‖v‖, ε) max(‖w‖, ε)", lambda a, b, e: max(a, e) * max(b, e)),
        "add-first": ("(‖v‖ + ε) ‖w‖", lambda a, b, e: (a + e) * b),
        "add-second": ("‖v‖ (‖w‖ + ε)", lambda a, b, e: a * (b + e)),
        "root": ("√(‖v‖² + ε) √(‖w‖² + ε), with root_epsilon for ε", _under_the_roots),
    }
)
GUARDS = {
    "guard": GUARD,
    "epsilon": EPSILON._replace(only_if=lambda c: c["guard"] not in ("none", "root")),
    # Under a root, 1e-8 would be a guard of 1e-4.
    "root_epsilon": number(
        [e for e in EPSILONS if e <= 1e-12], 1e-12, lambda c: c["guard"] == "root"
    ),
}
LARGE_GUARD = fault(
    "large-guard",
    "The denominator's guard amounts to more than 1e-8,"
    " so the result depends on the vectors' lengths.",
    "Test for a zero vector instead, or use a guard of at most 1e-8.",
    *(
        {"guard": GUARD.options[form][1], "epsilon": e}
        for form in ("add", "floor", "add-each", "floor-each")
        for e in LARGE_EPSILONS
    ),
    *({"guard": _under_the_roots, "root_epsilon": 10.0**-n} for n in range(5, 12)),
    *(
        {"guard": lambda a, b, e: math.hypot(a * b, e), "epsilon": 10 ** (-n / 2)}
        for n in (6, 8, 9, 10, 12)
    ),
)
SHORT_IS_ZERO = fault(
    "short-vector-scores-zero",
    "A vector below some length is taken for a zero vector, and scores 0.",
    "Test for exactly 0: a short vector still has a direction.",
    *(
        {"guard": lambda a, b, e, f=f: a * b if f(a, b) >= e else math.inf, "epsilon": e}
        for f in (mul, min)
        for e in [1e-8, 1e-9, 1e-10, *LARGE_EPSILONS]
    ),
)


def similarity(
    v: Vector,
    w: Vector,
    guard: Step,
    epsilon: float,
    root_epsilon: float,
    inner: Step = dot,
    length: Step = norm,
) -> float:
    epsilon = root_epsilon if guard is _under_the_roots else epsilon
    return divide(inner(v, w), guard(length(v), length(w), epsilon))


def model(
    v: Vector,
    w: Vector,
    *,
    formula: Step = similarity,
    finish: Step = same,
    of_zero: Any = NO_VALUE,
    **steps: Any,
) -> Expected:
    if not (any(v) and any(w)):
        return Expected(of_zero, 1, undefined=of_zero is NO_VALUE)
    value = finish(formula(v, w, **steps))
    # n roundings of Σ|vᵢwᵢ| in the dot product. The floor admits a cosine taken as 1 − distance.
    terms = magnitude(v, w) / norm(v) / norm(w)
    return Expected(value, (len(v) + 8) * max(terms, 0.7, *map(abs, finite(value))))


def fixed() -> Iterator[Group]:
    yield Group(
        "plain", "a wrong formula", [([1, 0], [3, 4]), ([3, 4], [4, 3]), ([1, 2, 3], [4, -5, 7])]
    )
    small = [[list(v) for v in product((-1, 0, 1, 2), repeat=n) if any(v)] for n in (1, 2)]
    yield Group(
        "tiny",
        "every small pair: signs, zeros and right angles",
        [p for s in small for p in product(s, s)],
    )
    parallel: list[Vector] = [[1, 5], [1, 1, 1], [0.1, 0.7, 0.3], [0.1] * 300]
    yield Group(
        "parallel",
        "results at ±1, and a shortcut for equal vectors",
        [(v, [t * x for x in v]) for v in parallel for t in (1, -1, 3)],
    )
    yield Group(
        "near",
        "a cosine snapped to 0 or 1",
        [([1.0, 0.0], pair) for n in range(1, 8) for pair in ([1.0, 10.0**-n], [10.0**-n, 1.0])],
    )
    sizes = [1.01e-6, 3.1e-6, 1.1e-5, 1.1e-4, 1.1e-3, 1.0, 1.1e3, 9.9e5]
    yield Group(
        "scale",
        "a guard, or overflow, that makes the result depend on length",
        [([0.6 * a, 0.8 * a], [0.8 * b, 0.6 * b]) for a in sizes for b in sizes],
    )
    yield Group(
        "integers",
        "products that outgrow 8, 16, 32 or 64 bits",
        [
            ([12], [12]),
            *(([3 * n, 4 * n], [4 * n, 3 * n]) for n in (5, 30, 60, 900, 8000, 20000, 190000)),
        ],
    )
    yield Group(
        "ends",
        "a loop that loses the first or last elements",
        [
            ([1.5, *[0.25] * n, 3.5], [2.5, *[-0.25] * n, 1.5])
            for n in (*range(16), 31, 63, 127, 255, 1023, 4097)
        ],
    )
    zeros = [([0], [1]), ([1, 2], [0, 0]), ([0, 0], [0, 0]), ([0.0, 0.0, 0.0], [0.5, -1.5, 2.5])]
    yield Group("zero", "what is answered for a zero vector", zeros)


def draw(random: Random, size: int) -> list[list[Any]]:
    n, style = random.randint(size // 2 + 1, size), random.randint(0, 3)
    if style == 0:
        return [draws.counts(random, n, 10 ** random.randint(1, 5)) for _ in "vw"]
    scales = [10.0 ** random.randint(-5, 4) if style == 1 else 1.0 for _ in "vw"]
    return [draws.vector(random, n, scale, low=0 if style == 2 else -1) for scale in scales]


def _overflowing(bits: int, where: str, v: Vector, w: Vector, **steps: Any) -> float:
    """Integer arithmetic that wraps: in the dot product, the squares too, or ‖v‖²‖w‖²."""
    if not all(type(x) is int for x in [*v, *w]) or (
        "fitting" in where and max(map(abs, [*v, *w])) >= 2 ** (bits - 1)
    ):
        return similarity(v, w, **steps)
    if where == "terms":
        vw, vv, ww = (sum(wrap(x * y, bits) for x, y in zip(*p)) for p in [(v, w), (v, v), (w, w)])
        return divide(vw, math.sqrt(vv) * math.sqrt(ww))
    vw, vv, ww = (sum(x * y for x, y in zip(a, b)) for a, b in [(v, w), (v, v), (w, w)])
    if "dot" not in where:
        vv, ww = wrap(vv, bits), wrap(ww, bits)
    lengths = (
        math.sqrt(wrap(vv * ww, bits)) if "product" in where else math.sqrt(vv) * math.sqrt(ww)
    )
    return divide(wrap(vw, bits), lengths)


def _centred(v: Vector) -> Vector:
    return [x - sum(v) / len(v) for x in v]


def _clamp(x: float) -> float:
    return x if x != x else max(-1.0, min(1.0, x))


def _cut(keep: Step) -> list[dict[str, Step]]:
    """Part of the vectors is lost: to the dot product, to the lengths, or to both."""
    inner, length = (lambda v, w: dot(keep(v), keep(w))), (lambda v: norm(keep(v)))
    return [{"inner": inner, "length": length}, {"inner": inner}, {"length": length}]


def _shared(v: Vector, w: Vector, **steps: Any) -> float:
    both = [(x, y) for x, y in zip(v, w) if x and y]
    return similarity([x for x, _ in both], [y for _, y in both], **steps) if both else 0.0


def _with_zero(variants: Any) -> list[dict[str, Any]]:
    """Each variant, also where it answers 0 for a denominator that the fault has made 0."""
    return [
        v | extra
        for v in variants
        for extra in ({}, {"finish": lambda x: x if x == x and abs(x) < math.inf else 0.0})
    ]


def _above_one(answers: list[Any]) -> str:
    largest = max(map(abs, finite(answers)), default=0)
    return f"Rounding takes some answers past ±1, to {largest!r}. Clamp them before an arccos." * (
        largest > 1
    )


FAULTS = [
    fault(
        "cosine-distance",
        "It returns the distance, 1 − cos.",
        "Return the similarity, or subtract the distance from 1.",
        *({"finish": lambda x: 1 - x, "of_zero": zero} for zero in (NO_VALUE, 1.0)),
    ),
    fault(
        "angle",
        "It returns the angle, or a score made from it.",
        "Leave out the arccos.",
        *(
            {"finish": lambda x, f=f: f(math.acos(_clamp(x))), "margin": 1e-3}
            for f in (same, math.degrees, lambda a: 1 - a / math.pi)
        ),
    ),
    fault(
        "rescaled-cosine",
        "It returns (cos + 1) / 2.",
        "Keep the range from −1 to 1.",
        finish=lambda x: (x + 1) / 2,
    ),
    fault(
        "absolute-cosine",
        "The sign is lost, so opposite vectors look alike.",
        "Remove the abs, or the root of a square.",
        {"finish": abs},
        {"inner": magnitude},
    ),
    fault(
        "negative-cosine-clipped",
        "A negative cosine becomes 0.",
        "Clamp to [−1, 1], not [0, 1].",
        finish=lambda x: max(x, 0.0),
    ),
    fault(
        "squared-cosine",
        "It returns the square of the cosine.",
        "Take roots of the two sums of squares; do not square the dot product.",
        {"finish": lambda x: x * x},
        {"finish": lambda x: x * abs(x)},
    ),
    fault(
        "dot-product-only",
        "The dot product is not divided by the lengths.",
        "Divide by ‖v‖‖w‖.",
        guard=lambda a, b, e: 1,
    ),
    fault(
        "missing-square-root",
        "A length is a sum of squares without its root.",
        "Take the root of both sums.",
        {"length": lambda v: dot(v, v)},
        {"guard": lambda a, b, e: a * b * b},
        {"guard": lambda a, b, e: a * a * b},
    ),
    fault(
        "extra-square-root",
        "The root of the lengths is taken twice.",
        "Divide by ‖v‖‖w‖, not its root.",
        guard=lambda a, b, e: math.sqrt(a * b),
    ),
    fault(
        "one-length",
        "Only one vector's length is used, once or twice.",
        "Divide by the length of each.",
        *({"guard": lambda a, b, e, i=i, n=n: (a, b)[i] ** n} for i in (0, 1) for n in (1, 2)),
    ),
    fault(
        "lengths-added",
        "The two lengths are added.",
        "Multiply them.",
        {"guard": lambda a, b, e: a + b},
        {"guard": lambda a, b, e: math.hypot(a, b)},
    ),
    fault(
        "missing-bracket",
        "v·w / ‖v‖ * ‖w‖ multiplies by the second length.",
        "Put the denominator in brackets.",
        {"guard": lambda a, b, e: a / b},
        {"guard": lambda a, b, e: b / a},
    ),
    fault(
        "wrong-norm",
        "The length is Σ|vᵢ| or max |vᵢ|.",
        "Use √Σ vᵢ².",
        {"length": lambda v: sum(map(abs, v))},
        {"length": lambda v: max(map(abs, v))},
    ),
    fault(
        "centred-vectors",
        "The means are subtracted first, which gives Pearson's r.",
        "Do not centre the vectors.",
        *_with_zero([{"formula": lambda v, w, **s: similarity(_centred(v), _centred(w), **s)}]),
    ),
    fault(
        "shared-keys-only",
        "Entries that only one vector has are left out of the lengths.",
        "Take each length over its whole vector.",
        {"formula": _shared},
        {"formula": lambda v, w, **s: need(any(x * y for x, y in zip(v, w)), _shared(v, w, **s))},
    ),
    fault(
        "dropped-element",
        "A loop misses the first or the last element.",
        "Run from index 0 to n − 1.",
        *_with_zero([*_cut(lambda v: v[:-1]), *_cut(lambda v: v[1:])]),
    ),
    fault(
        "dropped-tail",
        "Elements after the last whole block, or past a fixed length, are left out.",
        "Add the remainder after the unrolled loop, and size buffers by the input.",
        *_with_zero(v for n in (2, 4, 8, 16) for v in _cut(lambda v, n=n: v[: len(v) // n * n])),
        *(v for n in (4, 8, 16) for v in _cut(lambda v, n=n: v[: len(v) // n * n or None])),
        *(
            v
            for n in (50, 64, 100, 128, 255, 256, 300, 512, 1000, 1024)
            for v in _cut(lambda v, n=n: v[:n])
        ),
    ),
    fault(
        "integer-overflow",
        "Integer inputs are multiplied in a fixed-width integer type, which wraps around.",
        "Convert to floating point before multiplying.",
        *(
            {"formula": partial(_overflowing, bits, where), "finish": finish}
            for bits in (64, 32, 16, 8)
            for where in (
                "product",
                "squares",
                "terms",
                "dot",
                "dot, if fitting",
                "squares, if fitting",
            )[: 1 if bits == 64 else None]
            for finish in (same, _clamp)
        ),
    ),
    fault(
        "truncated-to-integer",
        "The inputs, or their dot product, are cut to whole numbers.",
        "Keep them in floating point.",
        *_with_zero(_cut(partial(deep, int))[:1]),
        {"inner": lambda v, w: int(dot(v, w))},
    ),
    fault(
        "half-precision-inputs",
        "The inputs are stored as float16.",
        "Store them as float32 or float64.",
        *_with_zero(_cut(partial(deep, half))[:1]),
        {
            "formula": lambda v, w, **s: dot(
                deep(half, vectors.unit(v)), deep(half, vectors.unit(w))
            )
        },
    ),
    fault(
        "zero-vector-score",
        "A zero vector gets a score other than 0.",
        "Answer 0, NaN or an error: it has no direction.",
        {"of_zero": 1.0},
        {"of_zero": -1.0},
        {"of_zero": 0.5},
        {"before": lambda v, w: {"v": v, "w": w} if any(v + w) else {"v": [1], "w": [1]}},
    ),
    LARGE_GUARD,
    SHORT_IS_ZERO,
    *SLIPS,
]

COSINE = Op(
    vectors.cosine,
    model,
    fixed,
    draw,
    FAULTS,
    conventions=GUARDS,
    sizes={3: 100, 12: 100, 60: 40, 400: 24},
    ordinary=lambda v, w: draws.in_range(v, w),
    has_undefined=True,
    remark=_above_one,
)
