"""From the wrong cells of a sheet, to findings that show the worst of them."""

from collections.abc import Iterator

import numpy as np

from vsem_ref.oracle.definition import Args, Kind
from vsem_ref.oracle.diagnosis.diagnose import ties
from vsem_ref.oracle.diagnosis.experiments import patterns
from vsem_ref.oracle.judging.results import Example, Finding
from vsem_ref.oracle.judging.theory import Mistake, Theory
from vsem_ref.workflows.audit.arrays import Ints, Mask, evenly
from vsem_ref.workflows.audit.weights.samples import as_printed, sample
from vsem_ref.workflows.audit.weights.sheet import EMPTY_LINES, SCATTERED, Reading, Sheet
from vsem_ref.workflows.audit.weights.sweep import Sweep

STUDIED = 100_000  # wrong values, in which a pattern is looked for
FEWEST_IN_A_LINE = 3  # wrong cells, before it means anything that they share a row or a column


def findings(reading: Reading, theory: Theory, sweep: Sweep) -> Iterator[Finding]:
    """The wrong cells are shared out among the theory's mistakes, and those left have no cause."""
    sound = theory.with_mistakes([])
    left = sweep.wrong(sound)
    for count, mistake in enumerate(theory.mistakes, 1):
        fault, _, measured = mistake
        explained = left & ~sweep.wrong(theory.with_mistakes(theory.mistakes[:count]))
        if explained.any():
            finding = finding_of(sound, explained, sweep, fault.mistake)
            finding.cause, finding.fix = fault.name, fault.fix
            rivals = _rivals(reading, theory, mistake, explained)
            finding.observed += filter(None, [measured, rivals])
            yield finding
        left = left & ~explained
    if left.any():
        yield _unnamed(reading, theory, left, sweep)


def finding_of(sound: Theory, wrong: Mask, sweep: Sweep, message: str = "") -> Finding:
    sheet, expected, gaps = sweep.sheet, sweep.expected(sound), sweep.gaps(sound)
    worst = int(np.where(wrong, gaps, -1).argmax())
    line, rows = sheet.line_of_a_row, sheet.rows_of(wrong)
    cases = [f"{line}-{number}" for number in sheet.rows_in_file[rows].tolist()]
    in_its_row = wrong[sheet.cells_of(sheet.rows[worst])].sum()
    detail = (
        f"the worst cell is in {_row(sheet, worst)} and {_column(sheet, worst)};"
        f" that {line} has {_cells(in_its_row, 'wrong cell')}"
    )
    example = Example(
        _place(sheet, worst), float(expected[worst]), float(sheet.weights[worst]), detail
    )
    finding = Finding(Kind.FORMULA, None, message, cases, example)
    if sheet.in_empty_lines[wrong].all():
        finding.kind, finding.scope = Kind.EDGE, f"on {EMPTY_LINES}"
    is_positive = expected > 0
    far = np.sum(wrong & is_positive & (gaps > 1))
    extent = f"It shows in {_cells(wrong.sum(), 'cell')}."
    if far:
        extent += f" {far:,} of the {is_positive.sum():,} positive weights are off by more than 1."
    finding.observed.append(extent)
    return finding


def _rivals(reading: Reading, theory: Theory, mistake: Mistake, explained: Mask) -> str:
    trials = [*sample(reading, explained), *sample(reading, ~explained)]
    printed = Theory(as_printed(reading), theory.conventions, theory.mistakes)
    names = {rival.mistakes[-1].fault.name for rival in ties(printed, mistake, trials)}
    others = " and ".join(sorted(names - {mistake.fault.name}))
    return f"A sample of the weights fits {others} just as well." if others else ""


def _unnamed(reading: Reading, theory: Theory, wrong: Mask, sweep: Sweep) -> Finding:
    sheet = reading.sheet
    message = "The weights are wrong." if sheet.weights.any() else "Every weight is 0."
    finding = finding_of(theory.with_mistakes([]), wrong, sweep, message)
    cells = np.flatnonzero(wrong)
    finding.observed += filter(None, [_pattern(theory, cells, sweep), *_whereabouts(sheet, cells)])
    if sheet.strays > SCATTERED:
        finding.observed.append(f"{sheet.strays:.0%} of the weights stand where the count is 0.")
        finding.fix = (
            "Check that the two files are in one order, or that both have the right names."
        )
    elif 2 * len(cells) > np.count_nonzero(sheet.weights) > 0:
        reading.explain(finding)
    return finding


def _pattern(theory: Theory, cells: Ints, sweep: Sweep) -> str:
    expected, actual = sweep.expected(theory)[cells], sweep.sheet.weights[cells]
    if len(cells) > 1 and np.isnan(actual).all():
        return "The wrong values are all NaN."
    errors = actual - expected
    if not np.isfinite(errors).all():
        return ""
    # The extremes are those most likely to break a pattern that the rest would fit.
    studied = [*evenly(np.arange(len(cells)), STUDIED), errors.argmin(), errors.argmax()]
    return patterns.of_pairs(list(zip(expected[studied].tolist(), actual[studied].tolist())))


def _whereabouts(sheet: Sheet, cells: Ints) -> Iterator[str]:
    if len(cells) >= FEWEST_IN_A_LINE:
        for lines, named in (sheet.rows, _row), (sheet.columns, _column):
            if np.ptp(lines[cells]) == 0:
                yield f"They are all in {named(sheet, cells[0])}."


def _place(sheet: Sheet, cell: int) -> Args:
    """As the file of weights has it, whichever way round that is."""
    i, j = sheet.rows_in_file[sheet.rows[cell]], sheet.columns_in_file[sheet.columns[cell]]
    lines = [(int(i), sheet.layout.row_names), (int(j), sheet.layout.column_names)]
    if sheet.layout.turns.weights:
        lines.reverse()
    place: Args = {}
    for key, (number, names) in zip(("row", "column"), lines):
        place[key] = number
        if names:
            place[f"{key}_name"] = names[number]
    return place | {"count": float(sheet.counts[cell])}


def _row(sheet: Sheet, cell: int) -> str:
    return _line(_place(sheet, cell), sheet.line_of_a_row)


def _column(sheet: Sheet, cell: int) -> str:
    return _line(_place(sheet, cell), "row" if sheet.layout.turns.weights else "column")


def _line(place: Args, key: str) -> str:
    name = place.get(f"{key}_name")
    return f"{key} {place[key]}" if name is None else f"{key} {name[:40]!r}"


def _cells(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
