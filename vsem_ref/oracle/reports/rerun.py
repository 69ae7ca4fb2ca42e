"""The commands that show a finding again."""

import json

from vsem_ref.files.output import command_line
from vsem_ref.oracle.judging.results import Finding, Report, Result

LONGEST_BY_HAND = 300  # characters of arguments; nobody follows a longer working


def rerun(report: Report, result: Result, finding: Finding) -> str | None:
    if not report.command:
        return None
    words = ["vsem", "check", "--op", result.op]
    for case in finding.example.again:
        words += ["--case", case.id if case.listed else json.dumps(case.args)]
    # A fault is shown against the conventions that fit, and a difference against the declared ones.
    if finding is not result.example:
        changed = {k: x for k, x in result.conventions.items() if x != result.declared[k]}
        # What stands in for an undefined value makes no case right or wrong.
        words += [f"--assume={key}={x}" for key, x in changed.items() if key != "undefined"]
    if result.call:
        words += ["--call", result.call]
    return command_line([*words, *report.command])


def by_hand(result: Result, finding: Finding) -> str | None:
    given = json.dumps(finding.example.args)
    if not finding.example.by_hand or len(given) > LONGEST_BY_HAND:
        return None
    return command_line(["vsem", "explain", result.op, given])
