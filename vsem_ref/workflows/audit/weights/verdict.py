"""The way from two matrices to a result."""

from collections.abc import Iterable

import numpy as np

from vsem_ref import catalogue
from vsem_ref.oracle.definition import FLOAT32, Conventions, Kind, Op
from vsem_ref.oracle.diagnosis.differences import differences, library_with
from vsem_ref.oracle.diagnosis.guards import with_harmful_guards_as_mistakes
from vsem_ref.oracle.judging.results import Difference, Result
from vsem_ref.oracle.judging.theory import Theory
from vsem_ref.workflows.audit.arrays import in_words
from vsem_ref.workflows.audit.weights import search
from vsem_ref.workflows.audit.weights.findings import finding_of, findings
from vsem_ref.workflows.audit.weights.sheet import Reading
from vsem_ref.workflows.audit.weights.sweep import Sweep
from vsem_ref.workflows.check import Progress


def audit(readings: Iterable[Reading], conventions: Conventions, progress: Progress) -> Result:
    with progress("looking for the formula"):
        attempt = search.first_attempt(readings, conventions)
    reading = attempt.reading
    sheet, op, sweep = reading.sheet, reading.op, Sweep(reading.sheet, progress)
    declared = search.declared_theory(op, conventions)
    theory = _with_harmful_guards_as_mistakes(
        search.held_to_every_cell(attempt, declared, sweep, progress)
    )
    sound, harmless = theory.with_mistakes([]), _with_harmful_guards_as_mistakes(declared)
    result = Result(op.name, sheet.shape[0], defaults=op.defaults, declared=declared.conventions)
    result.conventions = op.in_force(sound.conventions)
    result.library = library_with(op, sound.conventions)
    result.findings += findings(reading, theory, sweep)
    result.findings.sort(key=lambda finding: list(Kind).index(finding.kind))
    with progress("measuring the differences"):
        result.differences = _differences(harmless.with_mistakes([]), sound, sweep)
    if result.differences and (differing := sweep.wrong(declared) & ~sweep.wrong(sound)).any():
        result.example = finding_of(declared, differing, sweep)
    if _would_pass_zeros(sound, sweep):
        result.doubts.append(
            f"Nothing is shown, as precision = {sound.conventions['precision']} allows so much"
            " that most weights could be 0."
        )
    height, width = sheet.shape
    shape = (width, height) if sheet.layout.turns.weights else (height, width)
    result.notes += [
        f"Every cell of the {in_words(shape)} matrix was checked. A case is a"
        f" {sheet.line_of_a_row}.",
        *reading.notes,
        *sheet.printing.notes("the weights"),
    ]
    return result


def _with_harmful_guards_as_mistakes(theory: Theory) -> Theory:
    """A guard is harmful if it is so on this matrix, or on the data that `vsem check` goes by."""
    theory = with_harmful_guards_as_mistakes(theory)
    op = catalogue.find(theory.op.name)
    assert isinstance(op, Op)
    checked = with_harmful_guards_as_mistakes(Theory(op, op.defaults | theory.conventions))
    conventions = {key: checked.conventions[key] for key in theory.conventions}
    return Theory(theory.op, conventions, [*checked.mistakes, *theory.mistakes])


def _differences(declared: Theory, sound: Theory, sweep: Sweep) -> dict[str, Difference]:
    chosen = sound.op.in_force(sound.conventions)
    precision = chosen.pop("precision")
    found = differences(declared, sound, chosen, passed=[])
    if precision != declared.conventions["precision"]:
        worst = np.max(sweep.gaps(sound), where=~sweep.wrong(sound), initial=0)
        found["precision"] = Difference(
            "", f"on this matrix it moves a value by at most {worst:.0e}"
        )
    return found


def _would_pass_zeros(sound: Theory, sweep: Sweep) -> bool:
    if sound.tolerance.precision.bits >= FLOAT32.bits and not sound.tolerance.share:
        return False
    sizes, allowed = np.abs(sweep.expected(sound)), sweep.allowed(sound)
    return bool(np.sum(sizes[sizes < allowed]) > np.sum(sizes) / 2)
