"""The row or column of sums that a spreadsheet adds at the end of a table.

Its name alone proves nothing, since `total` is a word like any other. It must add up too.
"""

import math
import re
from collections.abc import Sequence

_NAME = re.compile(
    r"(?i)((grand|row|column) )?(totals?|sums?):?|all|total g[ée]n[ée]ral|totale|totaal|summe"
    r"|gesamt(ergebnis)?|итого|合計|合计|总计|"  # It may also have no name, among others that do.
)
ROUNDED = 0.01  # A sheet may be saved with as few digits as it shows.
FEWEST_PARTS = 2  # A copy of a single row is no sign of a sum.


def may_be_total(name: str, others: int) -> bool:
    return others >= FEWEST_PARTS and bool(_NAME.fullmatch(name))


def adds_up(total: Sequence[float], sums: Sequence[float]) -> bool:
    return math.dist(total, sums) < ROUNDED * math.hypot(*sums)
