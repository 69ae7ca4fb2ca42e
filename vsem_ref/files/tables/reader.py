"""The one reader of tables, as people, spreadsheets, pandas and R save them.

The header decides the separator. Without one, a separator is accepted only if no other gives a
table that the reader can use.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple, TypeVar

from vsem_ref.files.notices import notice
from vsem_ref.files.tables import cells
from vsem_ref.files.tables.delimited import SPACE, TAB, WHOLE_LINES, Row, split_rows
from vsem_ref.files.tables.headers import SAMPLE, Form, find_top, usual_width, without_repeats

Result = TypeVar("Result")

_INDEX = re.compile(r"(?i)#|id|idx|index|(.*[ _.])id|no\.?|nr\.?|row(name)?s?|unnamed: 0")


class Column(NamedTuple):
    number: int  # from 1
    name: str | None  # None without a header
    cells: list[str]

    def __str__(self) -> str:
        return self.name or f"column {self.number}"

    def is_named(self, names: re.Pattern[str]) -> bool:
        return bool(self.name and names.fullmatch(self.name))

    @property
    def is_index(self) -> bool:
        """Whether it only tells the rows apart."""
        if self.is_named(_INDEX) or (self.name == "" and self.number == 1):
            return True
        return cells.counts_from(0, self.cells) or cells.counts_from(1, self.cells)


@dataclass(frozen=True)
class Table:
    path: str
    separator: str
    titles: list[Row]
    header: Row | None
    rows: list[Row]
    asides: dict[int, str]  # by the number of the line

    @cached_property
    def columns(self) -> list[Column]:
        """Those that are not empty. A row with too few or too many cells is an error."""
        least = usual_width(self.rows)
        most = max(least, self.header.width if self.header else 0)
        for row in self.rows:
            if len(row.cells) < least or row.width > most:
                found = " | ".join(row.cells)[:60]
                raise self.error(row, f"expected {most} cells, not {row.width}: {found!r}")
        names = dict(enumerate(self.header.cells, 1)) if self.header else {}
        filled = enumerate(zip_longest(*(row.cells[:most] for row in self.rows), fillvalue=""), 1)
        return [Column(i, names.get(i), list(column)) for i, column in filled if any(column)]

    def with_header(self) -> "Table":
        """The same, for a reader that can tell that the first row is a header."""
        header, *rows = self.rows
        return replace(self, header=header, rows=without_repeats(header, rows))

    def column(self, wanted: str, option: str) -> Column:
        """The column that the user names, by its heading in any letter case or by its number."""
        for found in (
            [c for c in self.columns if c.name == wanted],
            [c for c in self.columns if (c.name or "").lower() == wanted.lower()],
            [c for c in self.columns if str(c.number) == wanted],
        ):
            if len(found) == 1:
                return found[0]
        raise ValueError(
            f"{self.path}: {option} {wanted} is not one of the columns: {listed(self.columns)}"
        )

    def only(self, fitting: Sequence[Column], role: str, option: str) -> Column:
        """The one column that fits a role. If there are more, or none, the user must choose."""
        if len(fitting) == 1:
            return fitting[0]
        problem = "more than one column could be" if fitting else "no column looks like"
        raise ValueError(
            f"{self.path}: {problem} the {role}; give {option} the name or the number of one:"
            f" {listed(fitting or self.columns)}"
        )

    def number(self, row: Row, cell: str) -> float:
        """A cell's value. `1,200` is 1.2 only if the table's other numbers have decimal commas."""
        value = cells.value(cell)
        if value is None:
            raise self.error(row, f"{cell[:40]!r} is not a finite number")
        if cells.may_be_thousands(cell) and self.decimal_marks != set(cell) & set(".,"):
            raise self.error(
                row,
                f"{cell!r} could be {value:g} or {round(value * 1000)};"
                " save the numbers without thousands separators, and with decimal points",
            )
        return value

    def error(self, row: Row, cause: str) -> ValueError:
        return ValueError(f"{self.path}, line {row.line}: {cause}")

    @cached_property
    def decimal_marks(self) -> set[str]:
        shown = set()
        for mark in ".,":
            if cells.shows_decimal_mark(mark, chain.from_iterable(row.cells for row in self.rows)):
                shown.add(mark)
        # Spreadsheets separate by semicolons just where a point may stand between thousands.
        return shown if shown or self.separator == ";" else {"."}


def listed(columns: Sequence[Column]) -> str:
    """Each column's number, with its heading or else its first cell."""
    shown = [
        f"{c.number} {c.name[:40]!r}" if c.name else f"{c.number} (such as {c.cells[0][:20]!r})"
        for c in columns[:20]
    ]
    return ", ".join(shown)


def narrowed(columns: list[Column], test: Callable[[Column], bool], least: int = 1) -> list[Column]:
    """Those that pass a test, unless it leaves too few."""
    passing = list(filter(test, columns))
    return passing if len(passing) >= least else columns


def in_order_of_names(columns: list[Column]) -> list[Column]:
    """For headings that number their columns, as word1 and word2 do."""
    return sorted(columns, key=lambda column: (column.name or "").lower())


def read_table(path: str, text: str, form: Form, interpret: Callable[[Table], Result]) -> Result:
    """What `interpret` makes of a file's text. It raises ValueError for a table of no use to it."""
    if re.match(r'[\s\[]*\{\s*"', text):
        raise ValueError(f"{path}: this is JSON; expected {form.expected}")
    lines, asides = text.split("\n"), {}
    for i, line in enumerate(lines):
        if form.aside and form.aside.match(line):
            asides[i + 1], lines[i] = line, ""
    if not any(map(str.strip, lines)):
        raise ValueError(f"{path}: the file is empty, or holds only comments")

    def split(lines: Sequence[str], separator: str, strict: bool) -> Table:
        rows = split_rows(path, lines, separator, strict)
        titles, header = find_top(rows, lines, separator, form)
        if not header:
            return Table(path, separator, titles, None, rows[len(titles) :], asides)
        first, *body = rows[len(titles) :]
        return Table(path, separator, titles, header, without_repeats(first, body), asides)

    start = next(i for i, line in enumerate(lines) if line.strip())
    errors = []
    for group in [TAB, ",", ";", "|"], [SPACE], [WHOLE_LINES]:
        samples = [split(lines[: start + SAMPLE], separator, strict=False) for separator in group]
        fitting = [sample for sample in samples if _fits(sample, form)]
        headed = [sample for sample in fitting if sample.header]
        readings = []
        for sample in headed or fitting:
            try:
                table = split(lines, sample.separator, strict=True)
                readings.append((table, interpret(table)))
            except ValueError as error:
                errors.append(error)
        if readings:
            return _single(readings)
        if headed:
            break
    if errors:
        raise errors[0]
    raise ValueError(f"{path}, line {start + 1}: expected {form.expected}")


def _fits(sample: Table, form: Form) -> bool:
    if sample.separator == WHOLE_LINES:
        return form.least == 1 and bool(sample.rows)
    least = max(2, form.least)
    if sample.header:
        return sample.header.width >= least and bool(sample.rows)
    # Lines that this separator does not split count against it, even if they pass for titles.
    split = sum(row.width >= least for row in sample.rows)
    return split > 0 and 2 * split >= len(sample.rows) + len(sample.titles)


def _single(readings: Sequence[tuple[Table, Result]]) -> Result:
    table, result = readings[0]
    if len(readings) > 1 and table.separator != TAB:  # Unlike the others, a tab is no punctuation.
        separators = " or by ".join(repr(other.separator) for other, _ in readings)
        raise ValueError(
            f"{table.path}: the cells could be separated by {separators}; add a header"
        )
    for title in table.titles:
        shown = " ".join(title.cells).strip()[:60]
        notice(f"{table.path}, line {title.line}: {shown!r} is taken for a title")
    return result
