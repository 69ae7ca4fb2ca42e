"""The few cells on which a theory is looked for, as trials for the engine's diagnosis."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsem_ref.oracle.definition import AnyOp, Expected, Trial
from vsem_ref.oracle.definition.cases import by_size
from vsem_ref.oracle.diagnosis.evidence import affordable
from vsem_ref.workflows.audit.arrays import Ints, Mask, evenly
from vsem_ref.workflows.audit.weights.sheet import Reading

ROWS = 60
WORK = 40_000  # Two such samples are within what a diagnosis studies.
FEWEST = 3  # trials, however long they are


def sample(reading: Reading, wanted: Mask) -> list[Trial]:
    """Trials that hold some of the wanted cells, from rows all over the sheet."""
    sheet = reading.sheet
    trials = [
        sheet.trial(cells)
        for row in evenly(sheet.rows_of(wanted), ROWS)
        for cells in _excerpts(reading, sheet.cells_of(row), wanted)
    ]
    return max(affordable(trials, WORK), by_size(trials)[:FEWEST], key=len)


def _excerpts(reading: Reading, cells: Ints, wanted: Mask) -> Iterator[Ints]:
    """Cells without a count go apart, so that a fault in those does not hide the formula."""
    counts = reading.sheet.counts
    for part in cells[counts[cells] > 0], cells[counts[cells] == 0]:
        if wanted[part].any():
            if reading.excerpt:
                part = part[wanted[part]]
                by_weight = part[np.argsort(reading.sheet.weights[part])]
                part = np.sort(evenly(by_weight, reading.excerpt))
            yield part


def as_printed(reading: Reading) -> AnyOp:
    """The op, with each expected value as near to the weight as printing may have brought it."""
    sheet, op = reading.sheet, reading.op

    def model(steps: object, formula: object, row: int, columns: list[int]) -> Expected:
        expected, cells = op.model(steps, formula, row, columns), sheet.cells_at(row, columns)
        values, errors = np.array(expected.value), sheet.printing_errors[cells]
        moves = np.fmax(-errors, np.fmin(sheet.weights[cells] - values, errors))
        return expected._replace(value=(values + moves).tolist())

    return replace(op, model=model) if any(sheet.printing) else op
