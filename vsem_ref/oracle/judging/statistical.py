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
        if found.verdict is Verdict.FAULTY:
            case = trial.case
            example = Example(case.args, op.optimum(case.args), trial.answer, again=[case])
            result.add(Finding(Kind.FORMULA, None, found.message, [case.id], example), found.fault)
        elif found.verdict is Verdict.UNTESTED or trial is trials[-1]:
            result.remark(found)
        if found.verdict is not Verdict.CONFORMS:
            return
