"""What a cell of a table holds: a number, a heading, or a mark that its value is missing."""

import math
import re
from collections.abc import Iterable, Sequence

# As R, pandas and spreadsheets write a missing value. `none` and `null` are labels in real sets.
MISSING = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL"}

_NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+−]?[0-9]+)?(?<!,)")
_MAY_BE_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def is_number(cell: str) -> bool:
    """Whether it is a number, with a decimal point or a decimal comma."""
    return bool(_NUMBER.fullmatch(cell))


def mostly_numbers(cells: Iterable[str]) -> bool:
    """At least half, so that a flawed cell is reported and does not change a column's kind."""
    present = [cell for cell in cells if cell not in MISSING]
    return 0 < len(present) <= 2 * sum(map(is_number, present))


def counts_from(start: int, cells: Sequence[str]) -> bool:
    """Whether the cells only number their places, as pandas does from 0 and R from 1."""
    return all(cell == str(place) for place, cell in enumerate(cells, start))


def is_heading(cell: str) -> bool:
    """Whether a cell above some numbers names them, and is not a number gone wrong."""
    if cell in MISSING or cell.lower() in ("inf", "infinity") or re.search(r"\d[.,]\d", cell):
        return False
    return cell in ("#", "№") or bool(re.match(r"[^\W\d]", cell))


def shows_decimal_mark(mark: str, cells: Iterable[str]) -> bool:
    """Whether some number shows the mark to be a decimal one, as 7,5 does and 1,200 does not."""
    return any(is_number(cell) and not may_be_thousands(cell) for cell in cells if mark in cell)


def may_be_thousands(cell: str) -> bool:
    return bool(_MAY_BE_THOUSANDS.fullmatch(cell))


def value(cell: str) -> float | None:
    """The finite number in a cell, with its mark taken as a decimal one."""
    if not is_number(cell):
        return None
    number = float(cell.replace("−", "-").replace(",", "."))
    return number if math.isfinite(number) else None
