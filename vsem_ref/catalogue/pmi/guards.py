"""The small constants that keep a zero out of PMI's division, and out of its logarithm."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import add

from vsem_ref.catalogue.pmi.model import Adjustment, Probabilities
from vsem_ref.catalogue.shared.conventions import EPSILON
from vsem_ref.oracle.definition import AnyFault, Conventions, Fault, Guard, Option

# From ε, P(w,c), P(w), P(c) and the total N, the three probabilities that are used in effect.
Form = Callable[[float, float, float, float, float], Probabilities]

LARGE_GUARD: AnyFault = Fault(
    "large-guard",
    "A constant that is meant to keep off a zero swamps the probabilities of rare pairs.",
    "Treat zero counts apart, and add nothing.",
)
GUARD = Guard[Form](
    "guard",
    {
        "none": Option("P(w) P(c)", lambda e, p, w, c, n: (p, w, c)),
        "add": Option("P(w) P(c) + ε", lambda e, p, w, c, n: (p, w * c + e, 1)),
        "floor": Option("max(P(w) P(c), ε)", lambda e, p, w, c, n: (p, max(w * c, e), 1)),
        "add-each": Option("(P(w) + ε)(P(c) + ε)", lambda e, p, w, c, n: (p, w + e, c + e)),
        "add-word": Option("(P(w) + ε) P(c)", lambda e, p, w, c, n: (p, w + e, c)),
        "add-context": Option("P(w) (P(c) + ε)", lambda e, p, w, c, n: (p, w, c + e)),
        "add-expected": Option("n(w) n(c) / N + ε", lambda e, p, w, c, n: (p, w * c + e / n, 1)),
        "add-product": Option("n(w) n(c) + ε", lambda e, p, w, c, n: (p, w * c + e / n / n, 1)),
        "add-sums": Option("(n(w) + ε)(n(c) + ε)", lambda e, p, w, c, n: (p, w + e / n, c + e / n)),
        "floor-each": Option(
            "max(P(w), ε) max(P(c), ε)", lambda e, p, w, c, n: (p, max(w, e), max(c, e))
        ),
        "floor-expected": Option(
            "max(n(w) n(c) / N, ε)", lambda e, p, w, c, n: (p, max(w * c, e / n), 1)
        ),
        # The rest guard the numerator, or both it and the denominator.
        "add-count": Option("n(w,c) + ε", lambda e, p, w, c, n: (p + e / n, w, c)),
        "add-joint": Option("P(w,c) + ε", lambda e, p, w, c, n: (p + e, w, c)),
        "add-both": Option(
            "(P(w,c) + ε) / (P(w) P(c) + ε)", lambda e, p, w, c, n: (p + e, w * c + e, 1)
        ),
        "floor-joint": Option("max(P(w,c), ε)", lambda e, p, w, c, n: (max(p, e), w, c)),
        "add-all": Option(
            "(P(w,c) + ε) / ((P(w) + ε)(P(c) + ε))", lambda e, p, w, c, n: (p + e, w + e, c + e)
        ),
        "add-counts": Option(
            "(n(w,c) + ε) / (n(w) n(c) / N + ε)",
            lambda e, p, w, c, n: (p + e / n, w * c + e / n, 1),
        ),
        "add-products": Option(
            "(n(w,c) N + ε) / (n(w) n(c) + ε)",
            lambda e, p, w, c, n: (p + e / n / n, w * c + e / n / n, 1),
        ),
    },
    LARGE_GUARD,
    known=[{"guard": "add-joint", "epsilon": 1e-12}],  # gensim's topic coherence
)
LOG_GUARD = Guard[Callable[[float, float], float]](
    "log_guard",
    {
        "none": Option("log(ratio)", lambda e, ratio: ratio),
        "add": Option("log(ratio + ε)", add),
        "floor": Option("log(max(ratio, ε))", max),
    },
    LARGE_GUARD,
    slight=True,
)
LOG_EPSILON = replace(
    EPSILON,
    key="log_epsilon",
    about="the ε inside the logarithm",
    only_if=lambda chosen: chosen["log_guard"] != "none",
    slight=True,
)


def guard(chosen: Conventions) -> Adjustment:
    return partial(GUARD.of(chosen), EPSILON.of(chosen))


def log_guard(chosen: Conventions) -> Callable[[float], float]:
    return partial(LOG_GUARD.of(chosen), LOG_EPSILON.of(chosen))


def is_on_the_numerator(chosen: Conventions) -> bool:
    joint, _, _ = guard(chosen)(0, 1, 1, 1)
    return joint > 0
