"""Where the rows of a table start: below its titles, and its header if it has one."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from vsem_ref.files.tables.cells import counts_from, is_heading, is_number, mostly_numbers
from vsem_ref.files.tables.delimited import SPACE, Row

MOST_TITLES = 20  # lines above the header
SAMPLE = 200  # So many rows show how wide a table is, and which of its values recur.
FEW = 20  # So many show whether a column holds numbers, and a matrix has thousands of columns.


class Form(NamedTuple):
    """What a reader expects of its table."""

    expected: str  # in words, for a message
    least: int  # columns
    names: re.Pattern[str]  # headings that mark a header even if no numbers stand below them
    aside: re.Pattern[str] | None = None  # how a line starts that is no row, such as a comment


class Top(NamedTuple):
    titles: list[Row]
    header: Row | None


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest width, and the larger of two that are as common. A title has no say."""
    widths = Counter(row.width for row in rows if row.width > 1)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def find_top(rows: Sequence[Row], lines: Sequence[str], separator: str, form: Form) -> Top:
    rows = rows[:SAMPLE]
    width = usual_width(rows)

    def header_at(i: int) -> Row | None:
        row, below = rows[i], rows[i + 1 :]
        if not below:
            return None
        if row.width == width - 1:
            quoted = all(_starts_in_quotes(r, lines[r.line - 1]) for r in (row, below[0]))
            if _heads_row_names(row.cells, below, quoted):
                return Row(row.line, ["", *row.cells])
        # Between spaces, a line of any other width is prose.
        fits = row.width == width if separator == SPACE else row.width >= width
        return row if fits and _is_header(row.cells, below, form.names) else None

    # A header with a name that the reader knows may stand below anything. In a plain list, where
    # such a name may be an entry, a row of single words is no title.
    for i, row in enumerate(rows[:MOST_TITLES]):
        if any(map(form.names.fullmatch, row.cells)) and (header := header_at(i)):
            return Top(list(rows[:i]), header)
        is_full = row.width == width and all(row.cells[:width])
        if form.least == 1 and is_full and SPACE not in row.cells[0] and not header_at(i):
            break
    for i, row in enumerate(rows[:MOST_TITLES]):
        header = header_at(i)
        if header and separator == SPACE and header_at(i + 1):
            continue  # It is a title that happens to have a word for each column.
        if header or not _is_title(row, width, separator):
            return Top(list(rows[:i]), header)
    return Top([], None)


def without_repeats(header: Row, rows: Sequence[Row]) -> list[Row]:
    """Joined files repeat their header. But one word, or a row of numbers, may well be data."""
    if header.width < 2 or not any(map(is_heading, header.cells)):
        return list(rows)
    return [row for row in rows if row.cells != header.cells]


def _starts_in_quotes(row: Row, line: str) -> bool:
    return line.startswith(f'"{row.cells[0]}"')


def _is_title(row: Row, width: int, separator: str) -> bool:
    filled = list(filter(None, row.cells))
    if width == 1 or is_number(filled[0]):
        return False
    return len(filled) == 1 or row.width < width or (separator == SPACE and row.width > width)


def _is_header(names: list[str], below: Sequence[Row], known: re.Pattern[str]) -> bool:
    """Whether a row differs from those below it in one of the ways that a header does."""
    body = [row.cells for row in below if row.cells != names]
    columns = [
        (name, cells) for name, *cells in zip_longest(names, *body, fillvalue="") if any(cells)
    ]
    if not columns:
        return False
    (corner, first), *others = columns
    numeric = [mostly_numbers(cells[:FEW]) for _, cells in columns]
    has_row_names = _are_row_names(first) or (numeric[0] and all(first))  # An index may repeat.
    if not corner and has_row_names and any(name for name, _ in others):
        return True  # pandas and R leave the corner above their row names empty.
    over_numbers = [name for (name, _), numbers in zip(columns, numeric) if numbers]
    over_words = [name for (name, _), numbers in zip(columns, numeric) if not numbers]
    places = sorted((name for name in names if name.isdecimal()), key=float)
    numbered = len(places) >= min(2, len(columns)) and counts_from(0, places)
    if numbered and not set(places).isdisjoint(over_words):
        return True  # pandas numbers the columns that have no names.
    has_known_name = any(map(known.fullmatch, names))
    if over_numbers:
        headings = sum(map(is_heading, over_numbers))
        return 2 * headings > len(over_numbers) or (has_known_name and headings > 0)
    return has_known_name and not any(name in cells for name, cells in columns)


def _heads_row_names(names: list[str], below: Sequence[Row], quoted: bool) -> bool:
    """R's write.table gives its column of row names no cell in the header."""
    first = [row.cells[0] for row in below]
    if not _are_row_names(first):
        return False
    if quoted or (counts_from(1, first) and all(map(is_heading, names))):
        return True
    values = [cell for row in below for cell in row.cells[1:]]
    return len(names) > 1 and not mostly_numbers(first) and all(map(is_number, values))


def _are_row_names(cells: Sequence[str]) -> bool:
    return all(cells) and len(set(cells)) == len(cells)
