"""The sigmoids that word2vec's implementations use in place of the exact one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from vsem_ref.catalogue.shared.arithmetic import same
from vsem_ref.oracle.definition import Choice, Conventions, Number, Option, Value

# A sigmoid is described by the score whose exact σ it returns, so that a loss can still take its
# logarithm without underflow. ±∞ gives 1 or 0, and None means that the sample is passed over.
Lookup = Callable[[float], float | None]
LimitedLookup = Callable[[float, float], float | None]  # from the limit and the score

# Finding a table's index adds up to 8 to the score, and rounds twice.
INDEX_ROUNDINGS = 32


@dataclass(frozen=True)
class Table:
    reach: float  # Beyond ±reach, σ is 0 or 1.
    per_unit: float  # The index is ⌊per_unit · (x + reach)⌋,
    spacing: float  # and entry i is σ(spacing · i − reach).
    starts_at_zero: bool = False  # The first entry is 0.
    skips: bool = False  # Beyond ±reach, the sample is passed over.

    def __call__(self, unused_limit: float, x: float) -> float | None:
        if abs(x) >= self.reach:
            return None if self.skips else math.copysign(math.inf, x)
        index = int(self.per_unit * (x + self.reach))
        if index == 0 and self.starts_at_zero:
            return -math.inf
        return self.spacing * index - self.reach


def _clipped(limit: float, x: float) -> float:
    return max(-limit, min(x, limit))


def _saturated(limit: float, x: float) -> float:
    return x if abs(x) < limit else math.copysign(math.inf, x)


TABLES: dict[Value, Option[LimitedLookup]] = {
    "word2vec-table": Option(
        "σ(0.012 ⌊83 (x + 6)⌋ − 6), and 0 or 1 beyond ±6", Table(6, 83, 0.012)
    ),
    "gensim-table": Option(
        "word2vec's table, and no update beyond ±6", Table(6, 83, 0.012, skips=True)
    ),
    "even-table": Option(
        "word2vec's table, indexed with 1000/12 for 83", Table(6, 1000 / 12, 0.012)
    ),
    "fasttext-table": Option("512 steps, and 0 or 1 beyond ±8", Table(8, 32, 1 / 32)),
    "koan-table": Option(
        "kōan's 1,024 steps, and 0 or 1 beyond ±8", Table(8, 64, 1 / 64, starts_at_zero=True)
    ),
}
SIGMOID = Choice[LimitedLookup](
    "sigmoid",
    {
        "exact": Option("1 / (1 + e⁻ˣ)", lambda limit, x: x),
        "clipped": Option("x is clipped to ±limit", _clipped),
        "saturated": Option("0 or 1 beyond ±limit, where a loss is 0 or |x|", _saturated),
        **TABLES,
    },
)
# Past 35, σ is within a rounding of 0 or 1, so only its logarithm can show such a limit.
LOW_LIMITS = 6, 8, 10, 5, 7, 12, 15, 16, 18, 20, 25, 30
HIGH_LIMITS = 35, 36, 40, 50, 60, 80, 88, 100, 250, 500, 700, 709
LIMIT = Number(
    "limit",
    "the largest score that enters the sigmoid as it is",
    LOW_LIMITS,
    most=1000,
    only_if=lambda chosen: chosen["sigmoid"] in ("clipped", "saturated"),
    at_edges=True,
)


class Sigmoid(NamedTuple):
    lookup: Lookup
    roundings: int  # that it adds to the error of the score


EXACT = Sigmoid(same, 0)


def is_a_table(chosen: Conventions) -> bool:
    return chosen["sigmoid"] in TABLES


def chosen_by(chosen: Conventions) -> Sigmoid:
    lookup = partial(SIGMOID.of(chosen), LIMIT.of(chosen))
    return Sigmoid(lookup, INDEX_ROUNDINGS if is_a_table(chosen) else 0)
