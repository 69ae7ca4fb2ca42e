"""Holding a result to what its owner has pinned and excused."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vsem_ref.oracle.definition import BaseOp, Conventions, Value, Verdict
from vsem_ref.oracle.judging.results import Result


class Settings(NamedTuple):
    conventions: Conventions
    known_failures: Sequence[str] = ()  # causes and ids of cases, which must go on failing
    tolerate: Sequence[str] = ()  # kinds and causes, which may pass whether or not they occur
    all_supported: bool = False  # No case was unsupported when the op was pinned.


NO_SETTINGS = Settings({})


def excuse(op: BaseOp, settings: Settings, result: Result) -> None:
    excused = {*settings.known_failures, *settings.tolerate}
    for finding in result.findings:
        by_name = finding.cause in excused or finding.kind in excused
        finding.known = by_name or excused.issuperset(finding.cases)
    for key, cause in _former_causes(op, result):
        if cause in excused:
            result.differences[key].known = True
            result.notes.append(f"{cause} is a convention now: pin it, and take it off the list.")


def hold_to(op: BaseOp, settings: Settings, result: Result, asked: Collection[str]) -> None:
    """Object to what has changed since the config was written."""
    failing = {entry for f in result.findings for entry in [f.cause, *f.cases]}
    if result.example:  # A case may have failed under a release, by what is now a convention.
        failing.update(result.example.cases)
    failing.update(cause for _, cause in _former_causes(op, result))
    # Under --quick, a cause may only have gone unasked.
    could_show = {*asked} if result.quick else {*asked, *op.causes}
    for entry in settings.known_failures:
        if entry in could_show and entry not in failing:
            result.problems.append(
                f"The known failure {entry} no longer occurs: take it off the list."
            )
    if settings.all_supported and result.unsupported:
        result.problems.append("Some cases are unsupported; none was when this op was pinned.")


def pin(result: Result, settings: Settings) -> dict[str, Value]:
    """What `--pin` writes for an op. The result is then judged by it."""
    if result.verdict is Verdict.UNTESTED:
        return {}
    for key, difference in result.differences.items():
        earlier = settings.conventions.get(key)
        over = "" if earlier is None else f", over the earlier pin {key} = {earlier}"
        result.notes.append(f"Pinned {key} = {result.conventions[key]}{over}: {difference.cost}.")
    result.declared = result.declared | result.conventions
    result.differences, result.example = {}, None
    # Pinning does not excuse a loss, and --quick has not shown that large cases are supported.
    complete = settings.all_supported or not (result.unsupported or result.quick)
    return result.conventions | {"all_supported": complete}


def _former_causes(op: BaseOp, result: Result) -> list[tuple[str, str]]:
    """The key of each difference that a release called a fault, and that name."""
    return [
        (key, cause)
        for key in result.differences
        for cause in op.keys[key].former_causes(result.conventions[key])
    ]
