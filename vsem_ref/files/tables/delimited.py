"""Lines of text into rows of cells, at one separator, by the `csv` module."""

import csv
from collections.abc import Sequence
from typing import NamedTuple

TAB, SPACE = "\t", " "
WHOLE_LINES = "\0"  # No text holds it, so each line is one cell.


class Row(NamedTuple):
    line: int  # where it starts
    cells: list[str]

    @property
    def width(self) -> int:
        """Without the empty cells that a spreadsheet leaves at the end."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width


def split_rows(path: str, lines: Sequence[str], separator: str, strict: bool = True) -> list[Row]:
    """The rows that are not empty. A quoted cell may hold the separator, and span lines.

    Published files with tabs, spaces or one column have no quoting, and do hold lone quotes. In
    those, quotes are plain characters if they do not pair up, or if they would join whole rows.
    """
    if separator == SPACE:
        lines = [SPACE.join(line.split()) for line in lines]
    if separator not in (TAB, SPACE, WHOLE_LINES):
        return _quoted(path, lines, separator, strict)
    try:
        quoted = _quoted(path, lines, separator, strict)
    except ValueError:
        return _literal(path, lines, separator)
    joined = next((row for row in quoted if any("\n" in cell for cell in row.cells)), None)
    if not joined:
        return quoted
    literal = _literal(path, lines, separator)
    widths = {len(row.cells) for row in literal if row.line >= joined.line}
    return literal if len(widths) == 1 else quoted


def _quoted(path: str, lines: Sequence[str], separator: str, strict: bool) -> list[Row]:
    try:
        return _rows(path, lines, separator, strict, quote='"')
    except ValueError:
        doubled = [line.replace('\\"', '""') for line in lines]  # R's write.table has \" for "".
        return _rows(path, doubled, separator, strict, quote='"')


def _literal(path: str, lines: Sequence[str], separator: str) -> list[Row]:
    rows = _rows(path, lines, separator, strict=True, quote=None)
    return [Row(row.line, list(map(_unwrapped, row.cells))) for row in rows]


def _unwrapped(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _rows(
    path: str, lines: Sequence[str], separator: str, strict: bool, quote: str | None
) -> list[Row]:
    csv.field_size_limit(2**31 - 1)  # A cell may be a whole document.
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=separator,
        quotechar=quote,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    rows, start = [], 1
    try:
        for cells in reader:
            if any(stripped := list(map(str.strip, cells))):
                rows.append(Row(start, stripped))
            start = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"{path}, line {start}: a cell starts with a quote, and does not end with one;"
            ' put the whole cell in quotes, and write a quote inside it as ""'
        ) from None
    return rows
