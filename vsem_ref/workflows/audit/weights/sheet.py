"""The counts and the weights side by side, in every cell that either file holds."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from vsem_ref.oracle.definition import AnyOp, Case, Trial, Value
from vsem_ref.oracle.judging.results import Finding
from vsem_ref.workflows.audit.arrays import Floats, Ints, Mask, cut_down, evenly, lines_in_use
from vsem_ref.workflows.audit.digits import Printing
from vsem_ref.workflows.audit.weights.layouts import Layout

# From the cells that are held, and the counts: the further cells that must be checked.
Further = Callable[[csr_array, csr_array], csr_array]
# Each difference is worked out apart, so its cost is measured on rows with about so many cells.
FOR_COSTS, FEWEST_ROWS, MOST_ROWS = 30_000, 12, 400
SCATTERED = 0.1  # Where more of the weights have no count, the files are hardly aligned.
EMPTY_LINES = "empty rows or columns"


class Sheet:
    """A cell is known by its place in the flat arrays, which run row by row."""

    def __init__(self, layout: Layout, further: Further | None = None) -> None:
        counts, weights = layout.counts_in_order(), layout.weights.values
        self.layout, self.shape = layout, counts.shape
        self.line_of_a_row = "column" if layout.turns.weights else "row"  # in the file of weights
        # For each of its own rows and columns, the number that it has in the file of weights.
        self.rows_in_file = lines_in_use(self.shape[0], counts.row, weights.row)
        self.columns_in_file = lines_in_use(self.shape[1], counts.col, weights.col)
        self.table = cut_down(counts, self.rows_in_file, self.columns_in_file)
        weights = cut_down(weights, self.rows_in_file, self.columns_in_file)
        held = self.table.astype(bool) + weights.astype(bool)
        if further:
            held += further(held, self.table)
        self.starts: Ints = held.indptr  # each row's first cell, and then the end
        self.rows: Ints = held.tocoo().row
        self.columns: Ints = held.indices
        self.counts: Floats = self.table[self.rows, self.columns]
        self.weights: Floats = weights[self.rows, self.columns]

    def cells_of(self, row: int) -> Ints:
        return np.arange(self.starts[row], self.starts[row + 1])

    def rows_of(self, cells: Mask) -> Ints:
        return np.flatnonzero(np.bincount(self.rows[cells]))

    def runs(self) -> Iterator[tuple[int, slice]]:
        """Each row that has cells, and their places."""
        for row in self.rows_with_cells.tolist():
            yield row, slice(self.starts[row], self.starts[row + 1])

    @cached_property
    def rows_with_cells(self) -> Ints:
        return np.flatnonzero(np.diff(self.starts))

    @cached_property
    def rows_for_costs(self) -> list[int]:
        """Rows from all over, and those where a guard does most harm: rare pairs weigh most."""
        rows = self.rows_with_cells
        count = np.clip(len(rows) * FOR_COSTS // len(self.counts), FEWEST_ROWS, MOST_ROWS)
        spread = evenly(rows, count)
        heaviest = self.rows[np.nan_to_num(self.weights).argmax()]
        sums = self.table.sum(1)
        lightest = np.where(sums > 0, sums, np.inf).argmin()
        return sorted({*spread.tolist(), int(heaviest), int(lightest)})

    def case(self, row: int, cells: Ints | slice) -> Case:
        return Case(f"row-{row}", "", {"row": row, "columns": self.columns[cells].tolist()})

    def trial(self, cells: Ints) -> Trial:
        """For some cells of one row."""
        return Trial(self.case(int(self.rows[cells[0]]), cells), self.weights[cells].tolist())

    def cells_at(self, row: int, columns: list[int]) -> Ints:
        start, stop = self.starts[row], self.starts[row + 1]
        if len(columns) == stop - start:
            return self.cells_of(row)
        cells: Ints = start + np.searchsorted(self.columns[start:stop], columns)
        return cells

    def edge(self, row: int, columns: list[int]) -> str:
        return EMPTY_LINES if self.in_empty_lines[self.cells_at(row, columns)].any() else ""

    @cached_property
    def in_empty_lines(self) -> Mask:
        """The cells whose row or column has no count."""
        is_empty_row, is_empty_column = self.table.sum(1) == 0, self.table.sum(0) == 0
        cells: Mask = is_empty_row[self.rows] | is_empty_column[self.columns]
        return cells

    @cached_property
    def strays(self) -> float:
        """The share of the weights that stand where the count is 0."""
        weighed = np.isfinite(self.weights) & (self.weights != 0)
        return float(np.mean(self.counts[weighed] == 0)) if weighed.any() else 0.0

    @cached_property
    def printing(self) -> Printing:
        return Printing.of(self.weights)

    @cached_property
    def printing_errors(self) -> Floats:
        return self.printing.errors(self.weights)

    @cached_property
    def has_whole_counts(self) -> bool:
        return bool((self.counts == self.counts.round()).all())


class Reading(NamedTuple):
    """One way to read the files. Its op's cases are some columns of one row of the sheet."""

    sheet: Sheet
    op: AnyOp
    notes: list[str]  # how the files were aligned
    excerpt: int | None = None  # the cells that a case needs; None if it takes its whole row
    unless: tuple[str, Value] | None = (
        None  # If it fits only by this convention, it is not believed.
    )
    # Adds what is particular to the op to a finding that has no cause, and covers most weights.
    explain: Callable[[Finding], None] = lambda finding: None


def on_sheet(op: AnyOp, sheet: Sheet) -> AnyOp:
    """The op, with the sheet's rows for its input."""
    rows, height = sheet.rows_for_costs, len(sheet.rows_with_cells)
    return replace(
        op,
        parameters=["row", "columns"],
        axes=(),
        edge=sheet.edge,
        realistic=lambda: [(row, sheet.columns[sheet.cells_of(row)].tolist()) for row in rows],
        measured_on="this matrix"
        if len(rows) == height
        else f"{len(rows):,} {sheet.line_of_a_row}s of this matrix",
    )
