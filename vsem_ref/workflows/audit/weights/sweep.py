"""Holding every cell of a sheet to a theory."""

import math
from typing import NamedTuple

import numpy as np

from vsem_ref.oracle.definition import FLOAT32, Expected
from vsem_ref.oracle.judging.theory import Theory, is_broken
from vsem_ref.workflows.audit.arrays import Floats, Mask
from vsem_ref.workflows.audit.weights.sheet import Sheet
from vsem_ref.workflows.check import Progress

# Rounding leaves errors of like size in many cells, since a row or a column shares its sum's. So
# a few cells are wrong if they err many times as much as all the others, where those are many.
A_FEW, MANY_TIMES, MANY = 10, 30, 100
SLIGHT = 8 * FLOAT32.unit
DEVIATIONS = 3  # by which a count of chance events may fall short


class Prediction(NamedTuple):
    values: Floats
    slack: Floats
    terms: list[int]  # for each row that has cells


class Sweep:
    def __init__(self, sheet: Sheet, progress: Progress) -> None:
        self.sheet, self.progress = sheet, progress
        self._predictions: dict[object, Prediction] = {}
        self._wrong: dict[object, Mask] = {}

    def expected(self, theory: Theory) -> Floats:
        return self._predicted(theory).values

    def gaps(self, theory: Theory) -> Floats:
        """How far each weight is from the expected one; ∞ if only one of them is a number."""
        expected, actual = self.expected(theory), self.sheet.weights
        gaps = np.nan_to_num(np.abs(actual - expected), nan=np.inf, posinf=np.inf)
        # Only a mistake may predict that there is no number.
        if any(mistake.variant.alters_the_formula for mistake in theory.mistakes):
            gaps[(expected == actual) | (np.isnan(expected) & np.isnan(actual))] = 0
        return gaps

    def allowed(self, theory: Theory) -> Floats:
        """The error that rounding may leave in each cell, before it is printed."""
        tolerance, (values, slack, terms) = theory.tolerance, self._predicted(theory)
        starts = self.sheet.starts[self.sheet.rows_with_cells]
        lengths = np.diff(starts, append=len(values))
        units = [tolerance.for_a_sum_of(count).precision.unit for count in terms]
        scales = np.maximum.reduceat(np.abs(np.nan_to_num(values, posinf=0, neginf=0)), starts)
        floors = [tolerance.allows(0, max(1, scale)) for scale in scales.tolist()]
        allowed: Floats = np.nan_to_num(slack) * np.repeat(units, lengths)
        allowed += np.repeat(floors, lengths)
        return allowed

    def wrong(self, theory: Theory) -> Mask:
        key = _basis(theory), theory.tolerance
        if key not in self._wrong:
            self._wrong[key] = self._compare(theory)
        return self._wrong[key]

    def _compare(self, theory: Theory) -> Mask:
        gaps, allowed = self.gaps(theory), self.allowed(theory)
        shares = (gaps - self.sheet.printing_errors) / allowed
        wrong = ~(shares < 1)
        if theory.tolerance.precision is FLOAT32 and not theory.tolerance.margin:
            # Its bound on a long sum is far above what such sums really err by.
            wrong |= _stand_out(gaps, ~wrong) & _stand_out(shares, ~wrong & (gaps > 0))
        return wrong

    def shows_float32(self, strict: Theory) -> bool:
        """Whether float32 would excuse as many cells as merely storing them in it must spoil.

        A few cells that are slightly off, among many exact ones, are no matter of precision.
        """
        wrong, printing = self.wrong(strict), self.sheet.printing_errors
        if not wrong.any():
            return False
        excused = wrong & ~self.wrong(strict.under({"precision": FLOAT32.name}))
        values = np.nan_to_num(self.expected(strict))
        # A rounding shows for certain, unless the digits that were printed are too few to hold it.
        hidden = 2 * (self.allowed(strict) + printing)
        chances = np.minimum(np.abs(values.astype(np.float32) - values) / hidden, 1)
        deviation = math.sqrt(np.sum(chances * (1 - chances)))
        if not chances.any() or excused.sum() < max(1, chances.sum() / 2 - DEVIATIONS * deviation):
            return False
        # An error of many roundings comes from a sum, and so is never in only a few cells.
        is_gross = self.gaps(strict) - printing > SLIGHT * np.maximum(np.abs(values), 1)
        are_few = excused.sum() < min(A_FEW, np.count_nonzero(chances) / 2)
        return not (are_few and is_gross[excused].any())

    def _predicted(self, theory: Theory) -> Prediction:
        basis = _basis(theory)
        if basis not in self._predictions:
            self._predictions[basis] = self._predict(theory)
        return self._predictions[basis]

    def _predict(self, theory: Theory) -> Prediction:
        sheet, again = self.sheet, " again" if self._predictions else ""
        found = Prediction(np.empty_like(sheet.weights), np.empty_like(sheet.weights), [])
        with self.progress(f"checking every cell{again}") as watch:
            for row, cells in sheet.runs():
                watch(cells.start / len(sheet.weights))
                expected = theory.predict(sheet.case(row, cells))
                expected = expected or _breakdown(sheet.weights[cells].tolist())
                found.values[cells] = np.array(expected.value)
                found.slack[cells] = np.array(expected.slack)
                found.terms.append(expected.terms)
        return found


def _basis(theory: Theory) -> tuple[object, ...]:
    """All that its expected values depend on."""
    chosen = [theory.conventions[convention.key] for convention in theory.op.conventions]
    return *chosen, *(m for m in theory.mistakes if m.variant.alters_the_formula)


def _breakdown(actual: list[float]) -> Expected:
    """Where a mistake breaks the formula down, any row with a NaN in it bears that out."""
    return Expected(actual if is_broken(actual) else math.nan)


def _stand_out(errors: Floats, among: Mask) -> Mask:
    rounded = np.maximum(errors[among & (errors != 0)], 0)
    if len(rounded) < MANY:
        return np.zeros_like(among)
    return errors > MANY_TIMES * float(np.partition(rounded, -A_FEW)[-A_FEW])
