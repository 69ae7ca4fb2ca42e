"""From an implementation's answers on one op to a verdict and its findings."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from vsem_ref.oracle import describe, identify
from vsem_ref.oracle.compare import Expected, WrongShape
from vsem_ref.oracle.identify import Diagnosis
from vsem_ref.oracle.op import Args, Case, Conventions, Op
from vsem_ref.oracle.results import Finding, Result
from vsem_ref.oracle.shrink import shrink
from vsem_ref.oracle.theory import NoResult, Theory, Trial, stand_ins

Ask = Callable[[Op, Args], Any]  # gives a result, or NoResult
Diagnoser = Callable[[Theory, Sequence[Trial], list[Trial]], Diagnosis]
MOST_CRASHES = 3
PATIENCE = 4  # seconds. A heavy case that would take longer, going by the last two, is left out.
SHRINKING = 0.6  # seconds for each finding


def collect(op: Op, cases: Iterable[Case], ask: Ask) -> list[Trial]:
    trials, crashes, times = list[Trial](), 0, list[float]()

    def timed(case: Case) -> tuple[Any, float]:
        start = time.monotonic()
        return ask(op, case.args), time.monotonic() - start

    for case in cases:
        size = len(json.dumps(case.args))
        if case.heavy and _foreseen(size, trials[-2:], times[-2:]) > PATIENCE:
            times[-1] = min(times[-1], timed(trials[-1].case)[1])  # The machine may have been busy.
            if _foreseen(size, trials[-2:], times[-2:]) > PATIENCE:  # Slow is not wrong.
                continue
        answer, seconds = timed(case)
        trials.append(Trial(case, answer, size))
        times.append(seconds)
        crashes += _kind(answer) in ("crash", "hang")
        if crashes == MOST_CRASHES:
            break
    return trials


def judge(
    op: Op,
    trials: Sequence[Trial],
    declared: Conventions,
    ask: Ask | None = None,
    diagnose: Diagnoser | None = identify.diagnose,
) -> Result:
    """With `ask`, failing inputs are shrunk. Without `diagnose`, they are only compared."""
    theory = Theory(op, op.defaults() | declared)
    result = Result(op.name)
    by_kind = defaultdict(list)
    for trial in trials:
        by_kind[_kind(trial.answer)].append(trial)
    if skipped := by_kind["unsupported"]:
        result.unsupported = len(skipped)
        result.notes.append(f"Unsupported, as in {skipped[0].case.id}: {skipped[0].answer.message}")

    answered = by_kind["result"] + by_kind["error"]
    conventions, decided = theory.conventions, True
    if op.assess and ask:
        decided = _assess(result, theory, answered, ask)
    else:
        conventions = _compare(result, theory, answered, ask if diagnose else None, diagnose)
    for kind in "crash", "hang":
        if lost := sorted(by_kind[kind], key=lambda trial: trial.size):
            result.compared += len(lost)
            result.findings.append(_finding(theory, lost, lost[0], lost[0].answer.message))
    if len(by_kind["crash"] + by_kind["hang"]) == MOST_CRASHES:
        result.problems.append(f"The op was stopped after {MOST_CRASHES} crashes or hangs.")

    result.conventions = op.in_force(conventions)
    result.differences = {
        key: _meaning(op, key, value)
        for key, value in result.conventions.items()
        if theory.conventions[key] not in (value, "any")
    }
    for library, preset in op.libraries.items():
        wanted = op.in_force(op.defaults() | preset)
        if all(conventions[key] == wanted[key] for key in op.conventions if key in wanted):
            result.library = library
    if result.findings:
        result.verdict = "faulty"
    elif result.compared and decided:
        result.verdict = "differs" if result.differences else "conforms"
    return result


def _compare(
    result: Result,
    declared: Theory,
    trials: list[Trial],
    ask: Ask | None,
    diagnose: Diagnoser | None,
) -> Conventions:
    """Add the findings and the count of compared cases, and return the conventions that fit."""
    op, failed, uncounted = declared.op, [], {}
    for trial in trials:
        expected = declared.expect(trial.case)
        if declared.object_to(trial, expected):
            failed.append(trial)
        if expected is None or expected.undefined or expected.refusable:
            uncounted[trial.case.id] = trial, expected
    failed.sort(key=lambda trial: trial.size)
    diagnosis = (
        diagnose(declared, trials, failed)
        if failed and diagnose
        else Diagnosis(declared.conventions, [], failed)
    )
    best = Theory(op, diagnosis.conventions)

    wrong = {t.case.id for _, group in diagnosis.causes for t in group}
    wrong |= {t.case.id for t in diagnosis.unexplained}
    passed = [trial for trial in trials if trial.case.id not in wrong]
    result.compared = len(trials) - len(uncounted.keys() - wrong)
    for cause, group in diagnosis.causes:
        assert cause.fault
        message, shown = cause.fault.mistake, _smallest(best, group, ask, cause)
        if any(map(cause.objection, passed)):
            message += " " + (
                describe.when(op, [shown, *group], passed) or "Only some inputs show it."
            )
        finding = _finding(best, group, shown, message)
        finding.cause, finding.fix = cause.fault.name, cause.fault.fix
        result.findings.append(finding)
    symptoms = defaultdict(list)
    for trial in diagnosis.unexplained:
        symptoms[_symptom(best, trial)].append(trial)
    for symptom, group in symptoms.items():
        shown = _smallest(best, group, ask)
        shared = (
            [describe.when(op, [shown, *group], passed), describe.how(best, group)]
            if diagnose
            else []
        )
        message = " ".join(filter(None, [symptom, *shared]))
        result.findings.append(_finding(best, group, shown, message))
    if failed and not result.findings:
        result.example = _finding(declared, failed, failed[len(failed) // 8], "")
    if remark := op.remark([trial.answer for trial in passed]):
        result.notes.append(remark)

    seen: set[str] = set()
    for trial, expected in uncounted.values():
        if expected and expected.undefined and not declared.object_to(trial, expected):
            seen |= stand_ins(expected, trial.answer)
    return _with_undefined(diagnosis.conventions, seen)


def _assess(result: Result, declared: Theory, trials: list[Trial], ask: Ask) -> bool:
    """The same for a statistical op, while its answers conform. Says whether they all do."""
    op = declared.op
    assert op.assess
    for trial in trials:
        if isinstance(trial.answer, NoResult):
            verdict, message, cause = "faulty", _symptom(declared, trial), None
        else:
            verdict, message, cause = op.assess(trial.case.args, trial.answer, partial(ask, op))
        result.compared += 1
        if verdict == "faulty":
            result.findings.append(finding := _finding(declared, [trial], trial, message))
            finding.cause, finding.fix = (cause.name, cause.fix) if cause else (None, "")
        elif verdict == "untested" or trial is trials[-1]:
            result.notes.append(message)
        if verdict != "conforms":
            return False
    return True


def _with_undefined(conventions: Conventions, seen: set[str]) -> Conventions:
    """Say what stood in for undefined values, unless the declared convention already does."""
    allowed = set(conventions.get("undefined", "").split("+"))
    if allowed & {"nan", "-inf"}:
        allowed.add("null")
    if seen <= allowed:
        return conventions
    return conventions | {"undefined": "+".join(sorted({x.replace("null", "nan") for x in seen}))}


def _smallest(
    sound: Theory, group: list[Trial], ask: Ask | None, cause: Theory | None = None
) -> Trial:
    """The smallest case, shrunk against the live implementation while it fails in the same way."""

    def weight(trial: Trial) -> int:  # An input with no value is a poor example.
        return trial.size + 100 * (trial.size < 100 and not sound.op.accepts(trial.case.args))

    group.sort(key=weight)
    smallest, deadline = group[0], time.monotonic() + SHRINKING
    if ask is None:
        return smallest
    symptom = _symptom(sound, smallest)
    coarser = (sound.but(precision=p) for p in (1e-2, 1e-4, 1e-6))  # It must stay as easy to see.
    glaring = next((theory for theory in coarser if theory.objection(smallest)), sound)

    def fails(args: Args) -> bool:
        nonlocal smallest, deadline
        if not sound.op.accepts(args):
            return False
        trial = Trial(Case("", "", args), ask(sound.op, args), 0)
        if _kind(trial.answer) in ("crash", "hang"):
            deadline = 0
        if _kind(trial.answer) != _kind(smallest.answer) or _symptom(sound, trial) != symptom:
            return False
        if (cause and cause.objection(trial)) or not glaring.objection(trial):
            return False
        smallest = trial
        return True

    shrink(smallest.case.args, fails, lambda: time.monotonic() < deadline)
    return smallest


def _symptom(theory: Theory, trial: Trial) -> str:
    if isinstance(trial.answer, NoResult) and (theory.op.assess or theory.objection(trial)):
        return "It reports an error on a defined input."
    if objection := theory.objection(trial):
        shape = isinstance(objection, WrongShape)
        return "The result has the wrong shape." if shape else "The result is wrong."
    return ""


def _finding(theory: Theory, group: Sequence[Trial], shown: Trial, message: str) -> Finding:
    expected = theory.expect(shown.case) or Expected(None)
    ids, actual, detail = [trial.case.id for trial in group], shown.answer, ""
    if isinstance(actual, NoResult):
        actual = {actual.kind: actual.message}
    elif not theory.op.assess:
        detail = str(theory.object_to(shown, expected))
    return Finding(None, message, ids, shown.case.args, expected.value, actual, detail)


def _meaning(op: Op, key: str, value: Any) -> str:
    choice = op.conventions.get(key)
    return choice.options[value][0] if choice and value in choice.options else ""


def _kind(answer: Any) -> str:
    return answer.kind if isinstance(answer, NoResult) else "result"


def _foreseen(size: int, last: Sequence[Trial], times: Sequence[float]) -> float:
    """Seconds for a larger case. Time is taken to be quadratic, unless it has grown like size."""
    growth = last[1].size / last[0].size
    linear = growth > 2 and times[1] < 1.4 * growth * times[0] and times[0] > 0.01
    return times[1] * (size / last[1].size) ** (1 if linear else 2)
