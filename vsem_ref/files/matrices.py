"""Matrices for an audit, with the names of their rows and columns. It needs the `audit` extra."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from vsem_ref.files.arrays import MOST_BYTES, read_array
from vsem_ref.files.notices import notice
from vsem_ref.files.streams import read_text, split_name
from vsem_ref.files.tables import cells, totals
from vsem_ref.files.tables.delimited import WHOLE_LINES, Row
from vsem_ref.files.tables.headers import Form
from vsem_ref.files.tables.reader import Column, Table, read_table

_INDEX_NAME = re.compile(
    r"(?i)(.*[ _.])?(id|index|name)|doc|document|file|word|term|row|unnamed: 0"
)
_ID = re.compile(r"(?i).+[ _.]id")  # Unlike the others, it is hardly a term of a vocabulary.
_FORM = Form(expected="rows of numbers", least=1, names=_INDEX_NAME, aside=re.compile(r"#\s"))
_PLAIN = re.compile(r"[-+.0-9eE]*")
_NOT_FINITE = re.compile(r"(?i)[-+]?(nan|inf|infinity)")


class Matrix(NamedTuple):
    values: coo_array  # of float64. It takes memory only for the cells that are stored.
    rows: list[str] | None = None  # their names, where the file has them
    columns: list[str] | None = None

    def toarray(self) -> NDArray[np.float64]:
        return np.asarray(self.values.toarray())


def read_matrix(path: str) -> Matrix:
    """Matrix Market, NumPy or SciPy, by the ending of the name, and otherwise a table."""
    return _read(path, numbered_header=True)


def read_counts_and_weights(first: str, second: str) -> tuple[Matrix, Matrix]:
    """Two matrices that show each other which of their numbers are names.

    Counts differ from their weights, so a first row or column that both share holds names, such
    as years. And whole numbers such as 0, 1, 2 are no header if the weights have a row for them.
    """
    counts, weights = read_matrix(first), read_matrix(second)
    height, width = counts.values.shape
    if counts.columns and not weights.columns and weights.values.shape == (height + 1, width):
        counts = _read(first, numbered_header=False)
    if _is_table(first) and _is_table(second):
        counts, weights = _without_shared_row(counts, weights)
        turned = _without_shared_row(_transposed(counts), _transposed(weights))
        counts, weights = map(_transposed, turned)
    if _is_numbered(counts) and not counts.rows:
        notice(f"{first}: the first line, 0 to {width - 1}, is taken for the names of the columns")
    return counts, weights


def _is_table(path: str) -> bool:
    name = split_name(path)[0].lower()
    return not re.search(r"\.(mtx|mm|npy|npz)(\.(gz|bz2|xz))?$", name)


def _read(path: str, numbered_header: bool) -> Matrix:
    if not _is_table(path):
        return Matrix(read_array(path))

    def interpret(table: Table) -> Matrix:
        if numbered_header and not table.header and _starts_with_numeric_names(table):
            table = table.with_header()
        return _matrix(table)

    return _without_totals(path, read_table(path, read_text(path, MOST_BYTES), _FORM, interpret))


def _starts_with_numeric_names(table: Table) -> bool:
    """`0,1,2`, as pandas numbers its columns; or `doc_id,1990,2000`, after a named index."""
    if len(table.rows) < 2:
        return False
    first = table.rows[0]
    corner, *names = first.cells[: first.width]
    if cells.counts_from(0, [corner, *names]):
        return True
    distinct = len(set(names)) == len(names) and all(map(str.isdecimal, names))
    if not names or not distinct or not cells.is_heading(corner):
        return False
    over_numbers = cells.mostly_numbers(row.cells[0] for row in table.rows[1:])
    return over_numbers or cells.counts_from(0, names) or bool(_INDEX_NAME.fullmatch(corner))


def _matrix(table: Table) -> Matrix:
    if not table.rows:
        raise ValueError(f"{table.path}: there are no numbers here")
    if table.separator == WHOLE_LINES and any("," in row.cells[0] for row in table.rows):
        raise ValueError(f"{table.path}: a comma here could be decimal, or separate two cells")
    index = _index(table.columns)
    columns = [column for column in table.columns if column is not index]
    values = np.empty((len(table.rows), len(columns)))
    for i, (row, texts) in enumerate(zip(table.rows, zip(*(column.cells for column in columns)))):
        values[i] = _values(table, row, texts)
    names = [column.name or "" for column in columns] if table.header else None
    return Matrix(coo_array(values), index.cells if index else None, names)


def _without_totals(path: str, matrix: Matrix) -> Matrix:
    matrix = _without_total(path, matrix, "row")
    return _transposed(_without_total(path, _transposed(matrix), "column"))


def _without_total(path: str, matrix: Matrix, side: str) -> Matrix:
    """Without its last row, if that is a spreadsheet's sum of the others."""
    if not matrix.rows or not totals.may_be_total(matrix.rows[-1], len(matrix.rows) - 1):
        return matrix
    rows = matrix.values.tocsr()
    if not totals.adds_up(rows[[-1]].toarray()[0], rows[:-1].sum(axis=0)):
        return matrix
    notice(f"{path}: the last {side}, {matrix.rows[-1]!r}, sums the others, and is left out")
    return Matrix(rows[:-1].tocoo(), matrix.rows[:-1], matrix.columns)


def _index(columns: list[Column]) -> Column | None:
    """The names of the rows. They come first, or last if they were added to a finished table."""
    if len(columns) < 2:
        return None
    first, last = columns[0], columns[-1]
    if first.name == "" or _holds_words(first):
        return first
    if first.is_named(_INDEX_NAME) and _holds_numbered_rows(first):
        return first
    if _holds_words(last) or (last.is_named(_ID) and _holds_numbered_rows(last)):
        return last if last.name else None
    return None


def _holds_words(column: Column) -> bool:
    return 2 * sum(bool(cell) and not _is_value(cell) for cell in column.cells) > len(column.cells)


def _holds_numbered_rows(column: Column) -> bool:
    distinct = len(set(column.cells)) == len(column.cells)
    return distinct and all(re.fullmatch(r"\d+(\.0)?", cell) for cell in column.cells)


def _is_value(cell: str) -> bool:
    return cells.is_number(cell) or cell == "NA" or bool(_NOT_FINITE.fullmatch(cell))


def _values(table: Table, row: Row, texts: Sequence[str]) -> list[float]:
    """Where a point can only be a decimal one, `float` reads digits, signs and points unaided."""
    joined = "".join(texts)
    if _PLAIN.fullmatch(joined) and ("." not in joined or table.decimal_marks == {"."}):
        with suppress(ValueError):  # `_value` will name the cell.
            values = list(map(float, texts))
            if math.isfinite(sum(values)):
                return values
    # Most of a row's cells are alike, so each different one is read only once.
    numbers = {text: _value(table, row, text) for text in dict.fromkeys(texts)}
    return [numbers[text] for text in texts]


def _value(table: Table, row: Row, cell: str) -> float:
    """NaN and infinity are faults for the audit to find. An empty cell may mean NaN or 0."""
    if cell == "NA":
        return np.nan
    return float(cell) if _NOT_FINITE.fullmatch(cell) else table.number(row, cell)


def _is_numbered(matrix: Matrix) -> bool:
    return bool(matrix.columns and cells.counts_from(0, matrix.columns))


def _without_shared_row(counts: Matrix, weights: Matrix) -> tuple[Matrix, Matrix]:
    if counts.columns or weights.columns or counts.values.shape != weights.values.shape:
        return counts, weights
    first, second = counts.values.tocsr(), weights.values.tocsr()
    top = first[[0]].toarray()[0]
    names = [f"{x:.15g}" for x in top]
    shared = np.array_equal(top, second[[0]].toarray()[0]) and (first != second).nnz > 0
    # A count of 0 or 1 may well be its own weight.
    if not shared or len(set(names)) < max(2, len(names)) or top.max() <= 1:
        return counts, weights
    return _headed(counts, names), _headed(weights, names)


def _headed(matrix: Matrix, names: list[str]) -> Matrix:
    return Matrix(matrix.values.tocsr()[1:].tocoo(), matrix.rows and matrix.rows[1:], names)


def _transposed(matrix: Matrix) -> Matrix:
    return Matrix(matrix.values.T, matrix.columns, matrix.rows)
