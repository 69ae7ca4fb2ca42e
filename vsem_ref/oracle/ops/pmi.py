"""pmi, and the three kinds of PPMI."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from vsem_ref.formulas import association
from vsem_ref.formulas.pmi import pmi, ppmi
from vsem_ref.formulas.vectors import Matrix
from vsem_ref.oracle.compare import NO_LOGARITHM, Expected, Sparse
from vsem_ref.oracle.op import Choice, Fault, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    EPSILON,
    LARGE_EPSILONS,
    SLIPS,
    TRANSPOSED,
    Step,
    base,
    divide,
    narrow_counts,
    same,
    summed,
    wrap,
)


class Sums(NamedTuple):
    rows: list[float]
    columns: list[float]
    total: float


class Table:
    """Counts as sparse rows, and their sums. In an audit, the cases of all rows share one."""

    def __init__(self, rows: Sequence[Mapping[int, float]], width: int) -> None:
        self.rows, self.width, self.cells = rows, width, sum(map(len, rows))
        self._known: dict[object, Any] = {}

    def marginals(self, store: Step, p_word: Step, p_context: Step, alpha: float) -> Any:
        """The sums, P(w) and P(c), each worked out only once."""
        if (key := (store, p_word, p_context, alpha)) not in self._known:
            sums = self._known[store] = self._known.get(store) or self._sums(store)
            self._known[key] = sums, p_word(sums, alpha), p_context(sums, alpha)
        return self._known[key]

    def _sums(self, store: Step) -> Sums:
        rows: list[float] = []
        columns: list[float] = [0] * self.width
        for row in self.rows:
            stored = list(map(store, row.values()))
            rows.append(sum(stored))
            for j, n in zip(row, stored):
                columns[j] += n
        return Sums(rows, columns, sum(rows))


def _shares(counts: Sequence[float], alpha: float = 1) -> list[float]:
    powers = [math.pow(n, alpha) for n in counts]
    total = math.fsum(powers) or 1
    return [power / total for power in powers]


GUARD = {  # Each is the ratio of P(w,c) to P(w) and P(c), given ε and the total count t.
    "none": ("P(w) P(c)", lambda pwc, pw, pc, e, t: pwc / (pw * pc)),
    "add": ("P(w) P(c) + ε", lambda pwc, pw, pc, e, t: pwc / (pw * pc + e)),
    "floor": ("max(P(w) P(c), ε)", lambda pwc, pw, pc, e, t: pwc / max(pw * pc, e)),
    "add-each": ("(P(w) + ε)(P(c) + ε)", lambda pwc, pw, pc, e, t: pwc / ((pw + e) * (pc + e))),
    "add-word": ("(P(w) + ε) P(c)", lambda pwc, pw, pc, e, t: pwc / ((pw + e) * pc)),
    "add-context": ("P(w) (P(c) + ε)", lambda pwc, pw, pc, e, t: pwc / (pw * (pc + e))),
    "add-expected": (
        "ε is added to the expected count",
        lambda pwc, pw, pc, e, t: pwc / (pw * pc + e / t),
    ),
    "add-product": (
        "ε is added to n(w) n(c)",
        lambda pwc, pw, pc, e, t: pwc / (pw * pc + e / t / t),
    ),
}
SCALE = {
    "plain": ("PMI itself", None),
    "normalised": ("NPMI: divided by −log P(w,c), and −1 for a zero count", -1.0),
    "normalised-seen": ("NPMI, but −∞ for a zero count, as in gensim's Phrases", -math.inf),
}


def model(
    counts: Any,
    alpha: float,
    *,
    base: Step,
    scale: float | None,  # for NPMI, the value of a zero count
    guard: Step,
    epsilon: float,
    table: Table | None = None,  # If it is given, `counts` lists the rows that are wanted of it.
    clip: Step | None = None,
    store: Step = same,
    p_word: Step = lambda sums, alpha: _shares(sums.rows),
    p_context: Step = lambda sums, alpha: _shares(sums.columns, alpha),
    unseen: float = -math.inf,
    in_empty: Any = NO_LOGARITHM,
) -> Expected:
    dense = table is None
    table = table or Table(
        [{j: n for j, n in enumerate(row) if n} for row in counts], len(counts[0])
    )
    sums, pw, pc = table.marginals(store, p_word, p_context, alpha)
    total, rows = sums.total, []
    for i in range(len(counts)) if dense else counts:
        row = {}
        for j, n in table.rows[i].items():
            joint = store(n) / total
            x = base(guard(joint, pw[i], pc[j], epsilon, total)) if joint else unseen
            x = x / -base(joint) if scale else x
            row[j] = clip(x) if clip else x
        if dense:
            zero = scale if scale and unseen < 0 else unseen
            absent = [zero if sums.rows[i] and n else in_empty for n in sums.columns]
            absent = [clip(x) if clip and isinstance(x, float) else x for x in absent]
        rows.append([row.get(j, x) for j, x in enumerate(absent)] if dense else Sparse(row))
    # The ratio takes on the errors of three sums, and its logarithm may be taken as four, each as
    # large as that of the total. NPMI divides all this by a logarithm that may be small.
    slack = summed(table.cells) + summed(len(sums.rows) + table.width) * (2 + alpha) + 16
    slack = (slack + 6 * (1 + alpha) * math.log(2 + abs(total))) * 1.5
    if scale and total:
        slack *= 2 + 2 / -math.log(max(max(r.values(), default=0) for r in table.rows) / total)
    undefined = dense and in_empty is NO_LOGARITHM and not (all(sums.rows) and all(sums.columns))
    return Expected(rows, slack, undefined=undefined, refusable=not table.cells)


def positive_model(
    counts: Any,
    alpha: float,
    *,
    clip: Step = lambda x: max(x, 0.0),
    in_empty: float = 0.0,
    instead: Step | None = None,
    **steps: Any,
) -> Expected:
    if instead:
        return Expected(instead(counts, alpha, steps["base"]), 1000)
    return model(counts, alpha, clip=lambda x: clip(x) if x == x else x, in_empty=in_empty, **steps)


def add_k_model(
    counts: Matrix, k: float, *, add: Step = lambda n, k: n + k, **steps: Any
) -> Expected:
    if steps.pop("old_sums", False):
        rows, columns = list(map(sum, counts)), list(map(sum, zip(*counts)))
        total, new = sum(rows), sum(rows) + k * len(rows) * len(columns)
        steps["p_word"] = lambda sums, alpha: [n / new for n in rows]
        steps["p_context"] = lambda sums, alpha: [n / total for n in columns]
    return positive_model([[add(n, k) for n in row] for row in counts], 1, **steps)


def shifted_model(
    counts: Matrix,
    negatives: float,
    alpha: float,
    *,
    base: Step,
    shift: Step = lambda x, k, log: max(x - log(k), 0.0),
    **steps: Any,
) -> Expected:
    return positive_model(
        counts, alpha, base=base, clip=lambda x: shift(x, negatives, base), **steps
    )


def _tables() -> Iterator[tuple[str, str, list[Any]]]:
    yield (
        "plain",
        "a wrong formula",
        [[[3, 1], [1, 2]], [[5, 1, 2], [1, 7, 3]], [[9, 1], [2, 4], [1, 3]], [[20, 1], [1, 1]]],
    )
    yield (
        "independent",
        "a true zero",
        [[[1, 2], [2, 4]], [[7]], [[1, 1]], [[3], [5]], [[21, 35], [33, 55]]],
    )
    yield (
        "large",
        "products and sums that outgrow narrow types, and guards",
        [
            table
            for n in (100, 200, 2048, 3001, 40000, 70000, 10**6, 2**24 + 1, 10**9)
            for table in ([[n, 1], [2, 3]], [[n, n // 3], [n // 7, n]])
        ]
        + [[[10**9] * 3 + [n]] * 3 + [[10**9, n, 5, 10**9]] for n in (0, 10**3, 10**8)]
        + [
            [[10**9, 0], [0, 1]],
            [[10**9] * 6] * 5 + [[1, 2, 3, 4, 5, 10**9]],
            [[10**9] * 3 + [0]] * 3 + [[0, 0, 0, 1]],
        ],
    )
    long = [[1 + i * i % 7, 1 + i % 5 * 3] for i in range(300)]
    yield "long", "a cap on the rows or the columns", [long, list(map(list, zip(*long)))]
    yield (
        "near-zero",
        "small values cut off",
        [[[n + 1, n], [n, n + 1]] for n in (10, 100, 1000, 10**5)],
    )


def fixed(*options: Sequence[float], tiny: int = 3) -> Iterator[Group]:
    for name, purpose, tables in _tables():
        yield Group(name, purpose, product(tables, *options))
    small = [[[a, b], [c, d]] for a, b, c, d in product((0, 1, 3)[:tiny], repeat=4)]
    small += [[list(cells[:3]), list(cells[3:])] for cells in product((0, 2), repeat=6)] * (
        tiny > 2
    )
    yield Group("tiny", "every small table: zero cells, rows and columns", product(small, *options))


def _table(random: Random, size: int) -> list[list[int]]:
    height, width, most = (
        random.randint(2, size),
        random.randint(2, size),
        10 ** random.randint(1, 9),
    )
    return [draws.counts(random, width, most) for _ in range(height)]


def _alpha(random: Random) -> float:
    return random.choice([1.0, 1.0, 0.75, 0.75, 0.5, 0.3, 1.5])


def _ordinary(counts: Matrix, alpha: float = 1, **others: float) -> bool:
    """No row or column is empty: only the fixed cases ask about those, the same on every seed."""
    whole = all(type(n) is int and n <= 10**9 for row in counts for n in row)
    return whole and bool(counts) and all(map(any, [*counts, *zip(*counts)])) and 0.1 <= alpha <= 2


def _ratio(*formulas: Step) -> list[dict[str, Step]]:
    return [{"guard": lambda pwc, pw, pc, e, t, f=f: f(pwc, pw, pc, t)} for f in formulas]


def _overflowing(
    bits: int, both: bool, pwc: float, pw: float, pc: float, e: float, t: int
) -> float:
    top, column = round(pwc * t) * t, pc * t
    if abs(column - round(column)) > 1e-6 * max(1, column * 1e-6):  # α made it a float
        return pwc / pw / pc
    return divide(wrap(top, bits) if both else top, wrap(round(pw * t) * round(column), bits))


def _not_finite(log: Step) -> Step:
    return lambda x: log(x) if x > 0 else math.nan if x else -math.inf


def _in_place(old_total: bool, by_row: bool, counts: Matrix, alpha: float, log: Step) -> Matrix:
    """PPMI written over the counts, row by row or cell by cell, with sums from what is there."""
    table = [list(row) for row in counts]
    for i, row in enumerate(table):
        for j, n in enumerate(counts[i]):
            if j == 0 or not by_row:
                word, contexts = sum(row), _shares(list(map(sum, zip(*table))), alpha)
                if old_total and alpha == 1:
                    word *= sum(map(sum, table)) / sum(map(sum, counts))
            row[j] = max(log(n / word / contexts[j]), 0.0) if n else 0.0
    return table


_LOGS = math.log2, math.log, math.log10
SMOOTHING = [
    fault(
        "smoothing-not-normalised",
        "The smoothed counts are not divided by their own sum, so Pα does not add up to 1.",
        "Use n(c)^α / Σ n(c′)^α.",
        {"p_context": lambda s, a: [p**a for p in _shares(s.columns)]},
        *(
            {
                "p_context": lambda s, a, b=b: [
                    divide(n**a, sum(x**b for x in s.columns)) for n in s.columns
                ]
            }
            for b in (1, 0.75)
        ),
        {"p_context": lambda s, a: [divide(n, sum(x**a for x in s.columns)) for n in s.columns]},
    ),
    fault(
        "alpha-ignored",
        "α is not used: the exponent is a constant.",
        "Raise the context counts to the α that is given.",
        *({"p_context": lambda s, a, c=c: _shares(s.columns, c)} for c in (1, 0.75)),
    ),
    fault(
        "alpha-on-words",
        "α smooths the words, as well as the contexts or in their place.",
        "Smooth only the column sums.",
        {"p_word": lambda s, a: _shares(s.rows, a)},
        {"p_word": lambda s, a: _shares(s.rows, a), "p_context": lambda s, a: _shares(s.columns)},
    ),
    fault(
        "alpha-on-cells",
        "α is applied to each cell before the columns are summed.",
        "Sum each column, then raise it to α.",
        before=lambda counts, alpha, **rest: {
            "counts": counts,
            "alpha": alpha,
            **rest,
            "p_context": lambda s, a: _shares([sum(n**a for n in c) for c in zip(*counts)]),
        },
    ),
    fault(
        "alpha-inverted",
        "The exponent is 1/α.",
        "Use α.",
        p_context=lambda s, a: _shares(s.columns, 1 / a),
    ),
]
RATIO = [
    fault(
        "marginals-swapped",
        "Row sums stand where column sums should, or the reverse.",
        "Index the row sums by word and the column sums by context.",
        {"p_word": lambda s, a: _shares(s.columns), "p_context": lambda s, a: _shares(s.rows, a)},
        {"p_context": lambda s, a: _shares(s.rows, a)},
        {"p_word": lambda s, a: _shares(s.columns)},
    ),
    fault(
        "counts-for-probabilities",
        "Counts stand in for probabilities, so the total is missing or appears too often.",
        "Divide the cell and both sums by the total.",
        {"p_context": lambda s, a: [n**a for n in s.columns]},
        *_ratio(lambda j, w, c, t: j / w / c / t, lambda j, w, c, t: j / w / c * t),
    ),
    fault(
        "wrong-total",
        "The total is twice or half the sum of the table.",
        "Use the sum of all cells, in all three probabilities.",
        *_ratio(lambda j, w, c, t: j / w / c * 2, lambda j, w, c, t: j / w / c / 2),
    ),
    fault(
        "missing-bracket",
        "P(w,c) / P(w) * P(c) multiplies by the second marginal.",
        "Put the denominator in brackets.",
        *_ratio(lambda j, w, c, t: j / w * c),
    ),
    fault(
        "missing-marginal",
        "One marginal is left out, which gives a conditional probability.",
        "Divide by both P(w) and P(c).",
        *_ratio(lambda j, w, c, t: j / w, lambda j, w, c, t: j / c),
    ),
    fault(
        "marginals-added",
        "P(w) and P(c) are added.",
        "Multiply them.",
        *_ratio(lambda j, w, c, t: j / (w + c)),
    ),
    fault(
        "ratio-inverted",
        "The ratio is upside down.",
        "P(w,c) goes on top.",
        *_ratio(lambda j, w, c, t: w * c / j),
    ),
    fault(
        "integer-division",
        "The ratio is an integer division.",
        "Divide in floating point.",
        *({"base": lambda x, log=log: _not_finite(log)(math.floor(x + 1e-9))} for log in _LOGS),
    ),
    fault(
        "integer-result",
        "The result is stored in an integer type, which cuts off its fractions.",
        "Make the output floating point; do not copy the type of the counts.",
        *({"base": lambda x, log=log: float(int(log(x) * (1 + 1e-14)))} for log in _LOGS),
    ),
    fault(
        "missing-logarithm",
        "It returns the ratio, not its logarithm.",
        "Take log2 of it.",
        *({"base": same, "unseen": x} for x in (-math.inf, 0.0)),
    ),
    fault(
        "one-added-in-logarithm",
        "It takes log(1 + ratio).",
        "Take the logarithm of the ratio itself, and treat zero counts apart.",
        *(
            {"base": lambda x, log=log: log(1 + x), "unseen": x}
            for log in _LOGS
            for x in (-math.inf, 0.0)
        ),
    ),
    fault(
        "integer-overflow",
        "Counts are multiplied as fixed-width integers, which wrap around.",
        "Convert them to floating point first.",
        *(
            {"guard": partial(_overflowing, bits, both), "base": _not_finite(math.log2)}
            for bits in (64, 32)
            for both in (True, False)
        ),
        {
            "guard": lambda pwc, pw, pc, e, t: pwc * t / wrap(t, 32) / pw / pc,
            "base": _not_finite(math.log2),
        },
        {
            "guard": lambda pwc, pw, pc, e, t: pwc * wrap(t, 32) / t / pw / pc,
            "base": _not_finite(math.log2),
        },
    ),
    fault(
        "large-guard",
        "A constant above 1e-8 is added to the denominator, which swamps rare pairs.",
        "Treat zero counts apart, and add nothing.",
        *(
            {"guard": GUARD[form][1], "epsilon": e}
            for form in ("add", "floor", "add-expected")
            for e in LARGE_EPSILONS[:5]
        ),
    ),
    *narrow_counts("store"),
    TRANSPOSED,
    *SLIPS,
]
UNASKED = fault(
    "unasked-smoothing",
    "1 is added to every count.",
    "Use the counts as they are.",
    before=lambda counts, **rest: {"counts": [[n + 1 for n in row] for row in counts], **rest},
)
UNSEEN = [
    fault(
        "zero-count-is-finite",
        "A pair that was never seen gets 0 or another finite value, as if it were independent.",
        "Return −Infinity there; only PPMI gives 0.",
        {"unseen": 0.0},
        {"unseen": -1.0},
        *(
            {"base": lambda x, log=log, e=e: log(x + e), "unseen": log(e), "in_empty": empty}
            for log in _LOGS[:2]
            for e in (1e-8, 1e-9, 1e-10, 1e-12, 1e-15)
            for empty in (NO_LOGARITHM, log(e))
        ),
    ),
    fault(
        "zero-count-fails",
        "A zero count gives NaN or an error.",
        "Return −Infinity for it before taking the logarithm.",
        unseen=math.nan,
    ),
    fault(
        "pmi-clipped",
        "Negative values become 0: this is PPMI.",
        "Keep them.",
        clip=partial(max, 0.0),
    ),
]
CLIPPING = [
    fault(
        "not-clipped",
        "Negative values are kept.",
        "Take max(PMI, 0).",
        {"clip": same, "unseen": 0.0},
        {"clip": same, "in_empty": -math.inf},
    ),
    fault(
        "absolute-value",
        "Negative values are made positive.",
        "Replace them with 0.",
        {"clip": abs, "unseen": 0.0},
        {"clip": abs},
    ),
    fault(
        "clipped-at-the-wrong-point",
        "Values are cut off at a threshold other than 0, or on the wrong side.",
        "Take max(PMI, 0).",
        *(
            {"clip": lambda x, t=t: x if x > t else 0.0}
            for t in (1, 0.5, 0.1, 0.01, 1e-3, 1e-4, 1e-6)
        ),
        {"clip": partial(min, 0.0), "unseen": 0.0},
        {"clip": partial(max, 1.0)},
    ),
    fault(
        "counts-overwritten",
        "Results are written over the counts while the sums are still being taken from them.",
        "Take all the sums first, or write to a new table.",
        *(
            {"instead": partial(_in_place, old_total, by_row)}
            for old_total in (False, True)
            for by_row in (True, False)
        ),
    ),
    fault(
        "empty-row-nan",
        "An empty row or column gives 0/0, and so NaN or an error.",
        "Give 0 for every zero count before dividing.",
        in_empty=math.nan,
    ),
    fault(
        "zero-count-fails",
        "A zero count gives NaN, −Infinity or an error.",
        "Give 0 for it before taking the logarithm.",
        {"unseen": math.nan, "in_empty": math.nan},
        {"clip": lambda x: x if x == -math.inf else max(x, 0.0), "in_empty": -math.inf},
    ),
]


def _op(
    reference: Step,
    of: Step,
    faults: list[Fault],
    draw: Step,
    cases: Step,
    log: str = "2",
    **more: Any,
) -> Op:
    scales = list(SCALE)[: None if reference is pmi else 2]  # Clipping makes −1 and −∞ alike.
    conventions = {
        "base": base(log),
        "scale": Choice({name: SCALE[name] for name in scales}),
        "guard": Choice(GUARD),
        "epsilon": EPSILON,
    }
    return Op(reference, of, cases, draw, faults, conventions, ordinary=_ordinary, **more)


def _smoothed_table(random: Random, size: int) -> list[Any]:
    return [_table(random, size), _alpha(random)]


_BOTH, _SIZES = partial(fixed, (1.0, 0.75)), {3: 50, 8: 30, 45: 3}
PMI = _op(
    pmi,
    model,
    [*UNSEEN, *SMOOTHING, UNASKED, *RATIO],
    _smoothed_table,
    _BOTH,
    sizes=_SIZES,
    has_undefined=True,
)
PPMI = _op(
    ppmi,
    positive_model,
    [*CLIPPING, *SMOOTHING, UNASKED, *RATIO],
    _smoothed_table,
    _BOTH,
    sizes=_SIZES,
)
ADD_K_PPMI = _op(
    association.add_k_ppmi,
    add_k_model,
    [
        fault(
            "zeros-not-smoothed",
            "k is added only to some cells: those that were seen, or those that were not.",
            "Add it to every cell.",
            {"add": lambda n, k: n and n + k},
            {"add": lambda n, k: n or k},
        ),
        fault(
            "k-ignored",
            "A constant is added in place of k.",
            "Add the k that is given.",
            {"add": lambda n, k: n + 1},
            {"add": same},
        ),
        fault(
            "stale-marginals",
            "The marginals are taken before k is added.",
            "Sum the table after adding k.",
            old_sums=True,
        ),
        *CLIPPING[:2],
        *RATIO[:7],
    ],
    lambda random, size: [_table(random, size), random.choice([0.1, 1.0, 2.0])],
    partial(fixed, (0.5,), tiny=2),
    sizes={3: 15, 8: 10},
)
SHIFTED_PPMI = _op(
    association.shifted_ppmi,
    shifted_model,
    [
        fault(
            "clipped-before-shift",
            "PMI is clipped at 0 before the shift, so negative values remain.",
            "Subtract log k, then clip.",
            {"shift": lambda x, k, log: max(x, 0) - log(k)},
            {"shift": lambda x, k, log: x - log(k) if x > 0 else 0.0},
            {"shift": lambda x, k, log: max(x, 0) - log(k) if x > -math.inf else 0.0},
        ),
        fault(
            "wrong-shift",
            "The shift is k itself, has the wrong sign, or is left out.",
            "Subtract log k.",
            *(
                {"shift": lambda x, k, log, f=f: max(x - f(k, log), 0.0)}
                for f in (same, lambda k, log: -log(k), lambda k, log: 0)
            ),
        ),
        fault(
            "mixed-bases",
            "PMI and its shift use different logarithms.",
            "Use natural logarithms for both.",
            *({"shift": lambda x, k, log, f=f: max(x - f(k), 0.0)} for f in _LOGS),
        ),
        *SMOOTHING[:3],
        *RATIO[:7],
    ],
    lambda random, size: [_table(random, size), random.randint(1, 5), _alpha(random)],
    partial(fixed, (2,), (0.75,), tiny=2),
    log="e",
    sizes={3: 15, 8: 20},
)
