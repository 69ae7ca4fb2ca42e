"""The sigmoids that word2vec's implementations use in place of the exact one."""

import math
from typing import NamedTuple

from vsem_ref.formulas.sgns import sigmoid
from vsem_ref.oracle.op import Choice
from vsem_ref.oracle.ops.common import number


class Sigmoid(NamedTuple):
    beyond: str = "exact"  # what happens past the limit: "exact", "clip", "saturate" or "skip"
    reach: float | None = None  # the limit of a table; without one, it is the convention `limit`
    per_unit: float = 0  # A table's index is ⌊per_unit · (x + reach)⌋,
    spacing: float = 0  # and entry i is σ(spacing · i − reach).

    def argument(self, x: float, limit: float) -> float | None:
        """The number whose exact sigmoid this one returns; None if the sample is skipped."""
        limit = self.reach or limit
        if self.beyond != "exact" and abs(x) >= limit:
            end = {"clip": limit, "saturate": math.inf}.get(self.beyond)
            return end and math.copysign(end, x)
        return int(self.per_unit * (x + limit)) * self.spacing - limit if self.reach else x

    def may_jump(self, x: float, limit: float, error: float) -> bool:
        """Whether so small an error in x could land on another step of a table, or past a limit."""
        if not self.reach and self.beyond in ("exact", "clip"):
            return False
        error += 2e-6 * bool(x)  # A float32 index is rounded too.
        low, high = self.argument(x - error, limit), self.argument(x + error, limit)
        if self.reach or low is None or high is None:
            return low != high
        return math.isinf(low) != math.isinf(high)

    def __call__(self, x: float, limit: float) -> float | None:
        argument = self.argument(x, limit)
        return None if argument is None else sigmoid(argument)


SIGMOIDS = {
    "exact": ("1 / (1 + e⁻ˣ)", Sigmoid()),
    "clipped": ("x is clipped to ±limit", Sigmoid("clip")),
    "saturated": ("0 or 1 beyond ±limit, where a loss is 0 or |x|", Sigmoid("saturate")),
    "word2vec-table": (
        "σ(0.012 ⌊83 (x + 6)⌋ − 6), and 0 or 1 beyond ±6",
        Sigmoid("saturate", 6, 83, 0.012),
    ),
    "gensim-table": ("word2vec's table, and no update beyond ±6", Sigmoid("skip", 6, 83, 0.012)),
    "even-table": (
        "word2vec's table, indexed with 1000/12 for 83",
        Sigmoid("saturate", 6, 1000 / 12, 0.012),
    ),
    "fasttext-table": ("512 steps, and 0 or 1 beyond ±8", Sigmoid("saturate", 8, 32, 1 / 32)),
}
SIGMOID = Choice(SIGMOIDS)
LIMITS = [
    6,
    8,
    10,
    5,
    7,
    12,
    15,
    16,
    18,
    20,
    25,
    30,
    35,
    36,
    40,
    50,
    60,
    80,
    88,
    100,
    250,
    500,
    700,
    709,
]
LIMIT = number(list(LIMITS), 1000, lambda c: c["sigmoid"] in ("clipped", "saturated"))
# Scores on both sides of each limit, and of the points where exp overflows in float32 and float64.
SCORES = [
    0.3,
    2.6,
    4.7,
    5.5,
    6,
    6.5,
    7.5,
    9,
    11,
    13,
    15.5,
    17,
    19,
    22,
    27,
    33,
    38,
    45,
    70,
    95,
    120,
    400,
    705,
    720,
    990,
]
