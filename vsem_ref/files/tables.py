"""Delimited text as people and spreadsheets save it."""

import csv
import io
import math
import re
from collections import Counter
from typing import NamedTuple

from vsem_ref.files.text import read_text

_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_lines(path: str) -> list[Line]:
    """The rows that are not empty, split at whichever separator most of the first lines hold."""
    text = read_text(path)
    sample = [line for line in text[:100_000].split("\n")[:200] if line.strip()]
    sample = [re.sub(r'"[^"]*"', "", line) for line in sample if not line.startswith(("#", ":"))]
    # A comma among spaces may be a decimal one: `tiger cat 7,35`.
    sample = [re.sub(r"(?<= )([-+]?\d+),(\d+)\s*$", "", line) for line in sample]
    separator = next(
        (s for s in "\t;|," if 2 * sum(s in line for line in sample) > len(sample)), None
    )
    if separator in (None, "\t"):  # Published files have no quoting, and do hold lone quotes.
        numbered = enumerate((line.split(separator) for line in text.split("\n")), 1)
        rows = [
            (n, [re.sub(r'^"(.*)"$', r"\1", c.strip()) if '"' in c else c for c in cells])
            for n, cells in numbered
        ]
    else:
        csv.field_size_limit(1 << 30)
        reader = csv.reader(io.StringIO(text), delimiter=separator or ",", skipinitialspace=True)
        rows = [(reader.line_num, cells) for cells in reader]
    lines = [Line(number, [cell.strip() for cell in cells]) for number, cells in rows]
    if not (lines := [line for line in lines if any(line.cells)]):
        raise ValueError(f"{path}: the file is empty")
    return lines


def number(cell: str) -> float | None:
    """The value of a cell, with a decimal point or comma; None if it is not a finite number."""
    cell = cell.replace("−", "-")
    value = float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else math.nan
    return value if math.isfinite(value) else None


def usual_width(lines: list[Line]) -> int:
    return Counter(len(line.cells) for line in lines).most_common(1)[0][0]


def column(lines: list[Line], index: int) -> list[str]:
    return [line.cells[index] if index < len(line.cells) else "" for line in lines]


def mostly_numbers(cells: list[str]) -> bool:
    """Whether at least half are numbers, so that a header above a single row does not matter."""
    filled = [cell for cell in cells if cell]
    return 0 < len(filled) <= 2 * sum(number(cell) is not None for cell in filled)
