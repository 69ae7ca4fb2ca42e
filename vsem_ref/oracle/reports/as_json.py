"""The JSON report, at format 1."""

import json

from vsem_ref.adapters.host import plain
from vsem_ref.oracle.definition import Undefined
from vsem_ref.oracle.definition.values import bulk, show
from vsem_ref.oracle.judging.results import Finding, Report, Result
from vsem_ref.oracle.reports import wording
from vsem_ref.oracle.reports.rerun import rerun

LARGEST_VALUE = 100_000  # numbers. A larger one is given as the start of its text.


def as_json(report: Report) -> str:
    whole = {
        "format": 1,
        "implementation": report.implementation,
        "ops": {result.op: _result(report, result) for result in report.results},
        "stderr": report.stderr,
        "noise": report.noise,
        "error": report.error or None,
    }
    return json.dumps(whole) + "\n"


def portable(value: object) -> object:
    """A value as strict JSON holds it, with null for a number that has no value."""
    if isinstance(value, dict):
        return {key: portable(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(portable, value))
    return None if isinstance(value, Undefined) else plain(value)


def _result(report: Report, result: Result) -> dict[str, object]:
    return {
        "verdict": result.verdict,
        "passes": result.passes,
        "compared": result.compared,
        "failed": result.failed,
        "unsupported": result.unsupported,
        "quick": result.quick,
        "sizes": result.sizes,
        "call": result.call or f"{result.op}, with the op's own arguments and result",
        "conventions": result.conventions,
        "differences": {key: d.meaning for key, d in result.differences.items()},
        "cost": wording.costs(result),
        "library": result.library,
        "example": result.example and _finding(report, result, result.example),
        "findings": [_finding(report, result, finding) for finding in result.findings],
        "problems": result.doubts + result.problems,
        "notes": result.notes,
    }


def _finding(report: Report, result: Result, finding: Finding) -> dict[str, object]:
    example = finding.example
    return {
        "kind": finding.kind,
        "cause": finding.cause,
        "message": finding.message,
        "fix": finding.fix,
        "observed": finding.observed,
        "count": len(finding.cases),
        "cases": finding.cases,
        "known": finding.known,
        "args": example.args,
        "expected": _cut(example.expected),
        "actual": _cut(wording.actual(example)),
        "detail": example.detail,
        "rerun": rerun(report, result, finding),
    }


def _cut(value: object) -> object:
    return portable(value) if bulk(value) <= LARGEST_VALUE else show(value, 1000)
