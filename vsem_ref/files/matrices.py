"""Matrices for an audit: Matrix Market, NumPy and CSV. It needs the `audit` extra."""

import io
import re
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

from vsem_ref.files.tables import column, mostly_numbers, number, read_lines, usual_width
from vsem_ref.files.text import read_text

MAX_SIDE, MAX_CELLS = 10**7, 10**8  # Cells that a sparse file leaves out do not count.
_NOT_A_NUMBER = re.compile(
    r"(?i)(?<!\S)(?![-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)\s)\S+"
)


def read_matrix(path: str) -> Any:
    """A SciPy sparse array of float64. A list of numbers becomes one row."""
    name = path.lower().removesuffix(".gz")
    if not name.endswith((".mtx", ".mm", ".npy")):
        return scipy.sparse.csr_array(_read_csv(path))
    market = None if name.endswith(".npy") else _market_text(path)
    try:
        if market:
            height, width, cells, *_ = scipy.io.mminfo(io.BytesIO(market))
        else:
            matrix = np.atleast_2d(np.load(path, mmap_mode="r"))
            height, width, cells = len(matrix), matrix.shape[1], matrix.size
        if not (0 < min(height, width) <= max(height, width) <= MAX_SIDE and cells <= MAX_CELLS):
            raise ValueError(
                f"it is {height:,} × {width:,}; an audit takes 1 to {MAX_SIDE:,} rows and columns,"
                f" and up to {MAX_CELLS:,} stored cells"
            )
        matrix = scipy.io.mmread(io.BytesIO(market)) if market else matrix
        if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
            raise ValueError("it is not a matrix of real numbers")
        return scipy.sparse.csr_array(matrix.astype(float))
    except (ValueError, EOFError, OverflowError) as error:
        raise ValueError(f"{path}: {error}") from None


def _market_text(path: str) -> bytes:
    """SciPy reads `1,5` as 1, and can crash on a last line without its end."""
    text = read_text(path).strip() + "\n"
    if wrong := _NOT_A_NUMBER.search(text, len(re.split(r"(?m)^(?!%)", text, maxsplit=1)[0])):
        line = text.count("\n", 0, wrong.start()) + 1
        raise ValueError(f"{path}, line {line}: {wrong[0][:40]!r} is not a number")
    return text.encode()


def _read_csv(path: str) -> Any:
    """Titles and a header of words above the numbers, and a column of names, are left out."""
    lines, corner = read_lines(path), None
    while lines and (
        not any(map(_is_value, lines[0].cells)) or _is_header(lines[0].cells, lines[-1].cells)
    ):
        corner = lines.pop(0).cells[0]
    if not lines:
        raise ValueError(f"{path}: there are no numbers here")
    first, width = column(lines, 0), usual_width(lines)
    indexed = corner == ""  # as pandas and R write it
    named = indexed or not (mostly_numbers(first) or all(map(_is_value, first)))
    width -= not any(column(lines, width - 1))
    matrix = np.empty((len(lines), width - named))
    for i, line in enumerate(lines):
        if len(line.cells) < width or any(line.cells[width:]):
            raise ValueError(
                f"{path}, line {line.number}: expected {width} cells, not {len(line.cells)}"
            )
        cells = line.cells[named:width]
        try:
            matrix[i] = list(map(float, cells))
        except ValueError:
            if wrong := [cell for cell in cells if not _is_value(cell)]:
                raise ValueError(
                    f"{path}, line {line.number}: {wrong[0]!r} is not a number"
                ) from None
            matrix[i] = [float(cell) if (x := number(cell)) is None else x for cell in cells]
    return matrix


def _is_value(cell: str) -> bool:
    return number(cell) is not None or cell.lower().lstrip("+-") in ("nan", "inf", "infinity")


def _is_header(cells: list[str], last: list[str]) -> bool:
    """A header of terms may hold numbers among its words; one of numbers has an empty corner."""
    words = sum(not _is_value(a) and _is_value(b) for a, b in zip(cells, last))
    return 2 * words > len(cells) or (not cells[0] and bool(last[0]))
