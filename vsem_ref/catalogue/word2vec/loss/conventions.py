"""The ways in which respectable code takes the logarithm of a sigmoid."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from vsem_ref.catalogue.shared.conventions import EPSILON, EPSILONS, Log, base
from vsem_ref.catalogue.word2vec import sigmoids
from vsem_ref.catalogue.word2vec.conventions import OBJECTIVE, REDUCTION
from vsem_ref.oracle.definition import Choice, Conventions, Fault, Guard, Number, Option, Trial

KOANS_FLOOR = 0.000340641  # the least entry of its table that is not 0
TORCHS_FLOOR = math.exp(-100)  # BCELoss keeps each logarithm at −100 or above.
VISIBLE = 1e-6  # From this ε on, a guard shows on plain input even in float32.


def _fasttext_log(p: float) -> float:
    return math.log((int(512 * p) + 1e-5) / 512)


BASE = base("base", "e")
SIGMOID = Guard(
    "sigmoid",
    sigmoids.SIGMOID.options,
    Fault(
        "scores-clipped",
        "Scores are cut off at a size that real training reaches.",
        "Take −ln σ(x) as max(−x, 0) + log1p(exp(−|x|)), which needs no limit.",
    ),
    # DGL clips at 6, and word2vec.c saturates there.
    known=[{"limit": 6}, *({"sigmoid": table} for table in sigmoids.TABLES)],
)
_LIMIT = replace(sigmoids.LIMIT, tried=[*sigmoids.LOW_LIMITS, *sigmoids.HIGH_LIMITS])
NEGATIVE = Choice(
    "negative",
    {
        "mirrored": Option("a negative's chance is looked up as σ(−x), as in gensim", False),
        "complement": Option("it is 1 − σ(x), as in fastText and kōan", True),
    },
    only_if=sigmoids.is_a_table,  # For any other sigmoid the two are equal.
)
LOG = Choice[Log | None](
    "log",
    {
        "exact": Option("the logarithm itself", None),
        "fasttext-table": Option("ln((⌊512 σ⌋ + 10⁻⁵) / 512)", _fasttext_log),
    },
)
GUARD = Guard[Callable[[float, float], float] | None](
    "guard",
    {
        "none": Option("−log σ", None),
        "add": Option("−log(σ + ε)", lambda e, p: math.log(p + e)),
        "floor": Option("−log max(σ, ε)", lambda e, p: math.log(max(p, e))),
        "clip": Option("σ is clipped to [ε, 1 − ε]", lambda e, p: math.log(min(max(p, e), 1 - e))),
    },
    Fault(
        "large-guard",
        "A constant inside the logarithm changes the loss at scores that real training reaches.",
        "Take −ln σ(x) as max(−x, 0) + log1p(exp(−|x|)), which needs no guard.",
    ),
    known=[{"guard": "floor", "epsilon": KOANS_FLOOR}],
    only_if=lambda chosen: chosen["log"] == "exact",
    slight=True,
)
_EPSILON = Number(
    "epsilon",
    EPSILON.about,
    (*EPSILONS, KOANS_FLOOR, TORCHS_FLOOR, 1e-100, 1e-300),
    EPSILON.most,
    only_if=lambda chosen: GUARD.only_if(chosen) and EPSILON.only_if(chosen),
    slight=True,
)
ALL = [BASE, OBJECTIVE, REDUCTION, SIGMOID, _LIMIT, NEGATIVE, LOG, GUARD, _EPSILON]

LIBRARIES: dict[str, Conventions] = {
    "gensim": {"sigmoid": "gensim-table"},
    "fastText": {"sigmoid": "fasttext-table", "negative": "complement", "log": "fasttext-table"},
    "kōan": {
        "sigmoid": "koan-table",
        "negative": "complement",
        "guard": "floor",
        "epsilon": KOANS_FLOOR,
    },
    "PyTorch Geometric": {"reduction": "mean-of-negatives", "guard": "add", "epsilon": 1e-15},
    # In float32, σ is 0 below −88.
    "PyTorch's BCELoss": {
        "sigmoid": "saturated",
        "limit": 88,
        "guard": "floor",
        "epsilon": TORCHS_FLOOR,
    },
    "DGL": {"sigmoid": "clipped", "limit": 6},
}


def log_of_chance(chosen: Conventions) -> Log | None:
    """None if the logarithm is exact, and so need not be taken of σ itself."""
    guarded = GUARD.of(chosen)
    return LOG.of(chosen) or (partial(guarded, _EPSILON.of(chosen)) if guarded else None)


def visible_guards(trials: Sequence[Trial]) -> Iterator[Conventions]:
    """The few guards that are not slight must be tried together with each reduction."""
    for reduction in REDUCTION.usual:
        for epsilon in EPSILONS:
            if epsilon >= VISIBLE:
                yield {"reduction": reduction, "guard": "add", "epsilon": epsilon}
