"""Conventions that several families have."""

import math
from collections.abc import Callable

from vsem_ref.oracle.definition import Choice, Conventions, Number, Option, Value
from vsem_ref.oracle.definition.conventions import always

Log = Callable[[float], float]
_LOGS: dict[Value, Option[Log]] = {
    "10": Option("log10", math.log10),
    "e": Option("ln", math.log),
    "2": Option("log2", math.log2),
}
# The constants that people guard with, the commonest first. Two are the epsilons of the types.
EPSILONS = (
    *(1e-8, 1e-9, 1e-10, 1e-12, 1e-6, 1e-7, 1e-5, 1e-4, 1e-3, 1e-2, 5e-9, 2e-9, 2.0**-23),
    *(1e-11, 1e-13, 1e-14, 1e-15, 2.0**-52, 1e-16, 1e-18, 1e-20, 1e-24, 1e-30),
)


def base(key: str, default: str, only_if: Callable[[Conventions], bool] = always) -> Choice[Log]:
    """The base of a logarithm."""
    return Choice(key, {default: _LOGS[default]} | _LOGS, only_if=only_if)


def is_guarded(chosen: Conventions) -> bool:
    return chosen["guard"] != "none"


# Whether so large a guard is a convention or a fault is settled by measuring its harm.
EPSILON = Number("epsilon", "the guard's ε", EPSILONS, most=1e-2, only_if=is_guarded)
