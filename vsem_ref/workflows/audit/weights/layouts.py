"""The ways in which a file of weights may be laid over a file of counts."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from vsem_ref.files.matrices import Matrix
from vsem_ref.workflows.audit.alignment import Match, Names, aligned, sides, turned
from vsem_ref.workflows.audit.arrays import in_words


class Turns(NamedTuple):
    """Which files have columns where the op has rows."""

    counts: bool
    weights: bool


AS_GIVEN, BOTH = Turns(False, False), Turns(True, True)
EITHER = [Turns(False, True), Turns(True, False)]


class Layout(NamedTuple):
    """Both matrices as the op takes them, in the order of the weights."""

    turns: Turns
    counts: Matrix
    weights: Matrix
    rows: Match
    columns: Match

    def counts_in_order(self) -> coo_array:
        counts = self.counts.values
        places = self.rows.moved(counts.row), self.columns.moved(counts.col)
        return coo_array((counts.data, places), shape=counts.shape)

    @property
    def row_names(self) -> Names:
        return self.rows.names(self.counts.rows, self.weights.rows)

    @property
    def column_names(self) -> Names:
        return self.columns.names(self.counts.columns, self.weights.columns)

    def described(self, rows: str, columns: str) -> str:
        """In words, given what the op's rows and columns are."""
        of_counts, of_weights = (columns if is_turned else rows for is_turned in self.turns)
        where = f"{of_counts} in both files"
        if of_counts != of_weights:
            where = f"{of_counts} in the counts, and {of_weights} in the weights"
        matched = f"The {rows} were matched {self.rows.how}, and the {columns} {self.columns.how}"
        if self.rows.how == self.columns.how:
            matched = f"The {rows} and the {columns} were matched {self.rows.how}"
        return f"The rows are {where}. {matched}."


def layouts(counts: Matrix, weights: Matrix, turns: list[Turns]) -> list[Layout]:
    """Those that the shapes and the names allow."""
    check_counts(counts, "the counts")
    pairs = {way: (turned(counts, way.counts), turned(weights, way.weights)) for way in turns}
    found = aligned(
        {
            way: list(zip(sides("the counts", first), sides("the weights", second)))
            for way, (first, second) in pairs.items()
        }
    )
    if not found:
        raise ValueError(
            f"the counts are {in_words(counts.values.shape)}, but the weights are"
            f" {in_words(weights.values.shape)}"
        )
    return [Layout(way, *pairs[way], rows, columns) for way, (rows, columns) in found]


def check_counts(counts: Matrix, owner: str) -> None:
    cells = counts.values
    if (flawed := np.flatnonzero(~np.isfinite(cells.data) | (cells.data < 0))).size:
        at = flawed[0]
        raise ValueError(
            f"{owner} must be finite and at least 0, but row {cells.row[at]}, column"
            f" {cells.col[at]} has {cells.data[at]:g}"
        )
    if not 0 < cells.data.sum() < np.inf:
        raise ValueError(f"{owner} must have a finite sum above 0, not {cells.data.sum():g}")
