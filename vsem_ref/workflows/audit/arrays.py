"""The arrays that an audit works with, and sparse ones of any size."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def lines_in_use(length: int, *occupied: Ints) -> Ints:
    """All the rows, or all the columns. Of a side that is mostly empty, only those with a cell.

    One empty line is kept even then, to stand for the rest.
    """
    if length <= sum(map(len, occupied)):
        return np.arange(length)
    used = np.zeros(length, bool)
    for lines in occupied:
        used[lines] = True
    used[used.argmin()] = True
    return np.flatnonzero(used)


def cut_down(matrix: coo_array, rows: Ints, columns: Ints) -> csr_array:
    """A matrix with only some rows and columns, which must hold all its cells."""
    i, j = _places(matrix.row, rows, matrix.shape[0]), _places(matrix.col, columns, matrix.shape[1])
    cut = csr_array((matrix.data, (i, j)), shape=(len(rows), len(columns)))
    cut.eliminate_zeros()
    return cut


def _places(lines: Ints, kept: Ints, length: int) -> Ints:
    return lines if len(kept) == length else np.searchsorted(kept, lines)


def evenly(items: Ints, most: int) -> Ints:
    """Up to so many of them, evenly spaced from the first to the last."""
    places: Ints = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return items[places]


def in_words(shape: tuple[int, int]) -> str:
    return f"{shape[0]:,} × {shape[1]:,}"
