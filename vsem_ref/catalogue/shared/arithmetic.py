"""Arithmetic as machines do it, and the errors that it makes."""

import math
from collections.abc import Hashable, Iterable
from typing import TypeVar

from vsem_ref.formulas.vectors import Vector, dot

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

# The scores past which exp overflows, and below minus which it gives 0.
EXP_OVERFLOWS = {"float64": 709.78, "float32": 88.72}
EXP_VANISHES = {"float64": 745.1, "float32": 103.9}


def same(x: T) -> T:
    return x


def distinct(items: Iterable[H]) -> list[H]:
    return list(dict.fromkeys(items))


def fails_unless(condition: object) -> None:
    """For a faulty step: it predicts an error or NaN where the condition does not hold."""
    if not condition:
        raise ArithmeticError


def divide(a: float, b: float) -> float:
    """a / b as floating-point hardware does it."""
    if b:
        return a / b
    return math.nan if a == 0 or math.isnan(a) else math.copysign(math.inf, a)


def wrap(x: float, bits: int, signed: bool = True) -> float:
    """What an integer type of so many bits makes of a whole number."""
    least = -(1 << bits - 1) if signed else 0
    return (x - least) % (1 << bits) + least


def summed(terms: int) -> float:
    """The roundings in a sum: one for each term, until so many cannot all lean the same way.

    Errors of random sign grow as the root of their number, and 8 deviations are never reached.
    That holds for varied terms only. If a few values repeat, as `sizes.digits` do once they are
    scaled, their errors repeat too, and the bound is the number of terms.
    """
    return min(terms, 100 + 8 * math.sqrt(terms))


def magnitude(v: Vector, w: Vector) -> float:
    """Σ|vᵢwᵢ|, on which the rounding error of a dot product depends."""
    return dot(map(abs, v), map(abs, w))


def nonzeros(v: Vector) -> int:
    """The terms that a sum over v rounds: adding 0 is exact in any type."""
    return sum(map(bool, v))
