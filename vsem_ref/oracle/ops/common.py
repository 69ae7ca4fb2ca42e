"""Conventions, faults and arithmetic that several ops share."""

import math
import struct
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from vsem_ref.formulas.vectors import Matrix, Vector, dot, transpose
from vsem_ref.oracle.compare import finite
from vsem_ref.oracle.op import Args, Choice, Conventions, fault

Step = Callable[..., Any]
BASES = {"10": ("log10", math.log10), "e": ("ln", math.log), "2": ("log2", math.log2)}
EPSILONS = [1e-8, 1e-9, 1e-10, 1e-12, 5e-9, 2e-9, 1e-11, 1e-13, 1e-14, 1e-15, 2.0**-52, 1e-16]
EPSILONS += [1e-18, 1e-20, 1e-24, 1e-30]
LARGE_EPSILONS = [1e-6, 1e-7, 2.0**-23, 1e-5, 1e-4, 1e-3, 1e-2]


def same(x: Any, *others: Any) -> Any:
    return x


def breaks(*args: Any) -> Any:
    raise ArithmeticError


def base(default: str, only_if: Callable[[Conventions], bool] = lambda c: True) -> Choice:
    return Choice({default: BASES[default]} | BASES, only_if)


def number(usual: list[float], most: float, only_if: Callable[[Conventions], bool]) -> Choice:
    """A convention that can be declared as any number. Identification tries the usual ones."""
    return Choice({x: ("", x) for x in usual}, only_if, most)


EPSILON = number(EPSILONS, 1e-8, lambda c: c["guard"] != "none")
SLIGHT_EPSILON = EPSILON._replace(slight=True)


def divide(a: float, b: float) -> float:
    """a / b as floating-point hardware does it."""
    return a / b if b else math.copysign(math.inf, a) if a and a == a else math.nan


def wrap(x: float, bits: int, signed: bool = True) -> float:
    """What a narrow integer type makes of a whole number."""
    offset = 2 ** (bits - 1) * signed
    wrapped: float = (x + offset) % 2**bits - offset
    return wrapped


def half(x: float) -> float:
    """Rounded to float16."""
    return float(struct.unpack("e", struct.pack("e", x))[0]) if abs(x) < 65520 else x * math.inf


def summed(terms: int) -> float:
    """Rounding errors in a sum: one for each term, until so many cannot all lean the same way."""
    return min(terms, 100 + 8 * math.sqrt(terms))


def magnitude(v: Vector, w: Vector) -> float:
    """Σ|vᵢwᵢ|, on which the rounding error of a dot product depends."""
    return dot(map(abs, v), map(abs, w))


def distinct(items: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(items))


def changed(name: str, change: Step) -> dict[str, Step]:
    """The variant of a fault that in effect works on another value of one argument."""
    return {"before": lambda **args: args | {name: change(args[name])}}


def each_changed(name: str, change: Step) -> dict[str, Step]:
    """The same, for each item of an argument."""
    return changed(name, lambda items: list(map(change, items)))


def deep(function: Step, value: Any) -> Any:
    """The function applied to every number in a result."""
    if isinstance(value, dict):
        return {key: deep(function, part) for key, part in value.items()}
    if isinstance(value, list):
        return [deep(function, part) for part in value]
    return function(value) if type(value) in (int, float) else value


def need(condition: bool, value: Any = None) -> Any:
    """The value, if a faulty formula gets that far."""
    return value if condition else breaks()


def _only_numbers(test: Step) -> Step:
    return lambda args, answer: need(all(map(test, finite(answer))), answer)


def _rounded_to(places: int, x: float) -> bool:
    return abs(round(x, places) - x) <= abs(x) * 1e-15


def _transposed(args: Args, answer: Matrix) -> Matrix:
    return transpose(answer)


ROUNDED = fault(
    "rounded-result",
    "The result is rounded to a few decimal places.",
    "Round only for display, or declare a precision.",
    *({"undo": _only_numbers(partial(_rounded_to, n)), "margin": 0.5 / 10**n} for n in range(9)),
)
HALF_PRECISION = fault(
    "half-precision",
    "It computes in float16, which has three digits.",
    "Compute in float32 or float64.",
    undo=_only_numbers(lambda x: half(x) == x),
    unit=2.0**-11,
)
NEGATED = fault(
    "negated-result",
    "The result has the wrong sign.",
    "Look for a lost minus, or a ratio or difference that is the wrong way round.",
    undo=lambda args, answer: deep(lambda x: -x, answer),
)
TRANSPOSED = fault(
    "transposed-result",
    "The result has rows for columns.",
    "Transpose it, or swap the two operands that it was made from.",
    undo=_transposed,
)
SLIPS = [NEGATED, ROUNDED, HALF_PRECISION]


def narrow_counts(step: str) -> list[Any]:
    """The faults of keeping counts in a type that they outgrow, for a step that stores one."""
    types = [(bits, signed) for bits in (8, 16) for signed in (True, False)]
    return [
        fault(
            "count-overflow",
            "Counts are kept in 8-bit or 16-bit integers, and wrap around.",
            "Count in 64-bit integers.",
            *({step: partial(wrap, bits=bits, signed=signed)} for bits, signed in types),
        ),
        fault(
            "count-saturates",
            "Counts stop growing at a limit, as those kept in float16 do at 2,048.",
            "Count in 64-bit integers, and remove any cap.",
            *({step: partial(min, top)} for top in (2048, 255, 127, 256, 100, 1000, 32767, 65535)),
        ),
        fault(
            "count-in-half-precision",
            "Counts are converted to float16, which rounds those above 2,048.",
            "Convert them to float32 or float64.",
            {step: half},
        ),
    ]
