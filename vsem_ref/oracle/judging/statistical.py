"""Judging an op whose answers are random: each is assessed, until one falls short."""

from collections.abc import Sequence

from vsem_ref.oracle.calling.subject import Asker
from vsem_ref.oracle.definition import (
    Args,
    Assessment,
    Case,
    Kind,
    NoResult,
    StatisticalOp,
    Trial,
    Verdict,
)
from vsem_ref.oracle.judging.results import Example, Finding, Result


def assess(op: StatisticalOp, asker: Asker, trials: Sequence[Trial], result: Result) -> None:
    def again(args: Args) -> object:
        return asker.ask(Case("again", "a second look", args, large=True, listed=False)).answer

    for trial in trials:
        if isinstance(trial.answer, NoResult):
            found = Assessment(Verdict.FAULTY, "It reports an error on a defined input.")
        else:
            found = op.assess(trial.case.args, trial.answer, again)
        result.compared += 1
        if found.verdict is not Verdict.CONFORMS or trial is trials[-1]:
            optimum = op.optimum(trial.case.args)
            example = Example(trial.case.args, optimum, trial.answer, again=[trial.case])
            record(found._replace(trials=[trial]), example, result)
            return


def record(found: Assessment, example: Example, result: Result) -> None:
    """Enter an assessment as a note, a doubt or a finding."""
    if found.verdict is Verdict.FAULTY:
        cause, fix = (found.fault.name, found.fault.fix) if found.fault else (None, "")
        ids = [trial.case.id for trial in found.trials]
        result.findings.append(Finding(Kind.FORMULA, cause, found.message, ids, example, fix))
    elif found.verdict is Verdict.UNTESTED:
        result.doubts.append(found.message)
    else:
        result.notes.append(found.message)
