"""The report as JUnit XML, which most CI services display.

Each op is a test. Each excused finding is a skipped test beside it, so that it hides no passes.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vsem_ref.files.output import printable
from vsem_ref.oracle.judging.results import Report, Result
from vsem_ref.oracle.reports import wording

PASSED = "system-out"  # JUnit has no element for a pass, so this one holds its text.
COUNTED = {"failures": "failure", "errors": "error", "skipped": "skipped"}


class Test(NamedTuple):
    name: str
    outcome: str  # the name of an element
    message: str
    details: Iterable[str]
    type: str
    seconds: float = 0.0


def as_junit(report: Report) -> str:
    return as_junit_suites([report])


def as_junit_suites(reports: Sequence[Report]) -> str:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring  # It is slow to import.

    suites = [list(_tests(report)) for report in reports]
    root = Element("testsuites", _totals([test for tests in suites for test in tests]))
    for report, tests in zip(reports, suites):
        suite = SubElement(root, "testsuite", _totals(tests), name=printable(report.implementation))
        for test in tests:
            time = f"{test.seconds:.3f}"
            case = SubElement(suite, "testcase", classname="vsem", name=test.name, time=time)
            outcome = SubElement(case, test.outcome)
            outcome.text = _text([test.message, *test.details])
            if test.outcome != PASSED:
                outcome.set("message", printable(test.message))
            if test.outcome in ("failure", "error"):
                outcome.set("type", test.type)
        SubElement(suite, "system-err").text = _text(wording.output(report))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _tests(report: Report) -> Iterator[Test]:
    if report.error:
        message, *details = report.error.split("\n")
        yield Test("start", "error", message, details, "untested")
    else:
        for result in report.results:
            yield _of_op(report, result)
            yield from _excused(report, result)


def _of_op(report: Report, result: Result) -> Test:
    if not result.passes:
        outcome = "failure"
    elif result.failed >= result.compared:  # Every case is excused, so none has passed.
        outcome = "skipped"
    else:
        outcome = PASSED
    summary = f"{result.verdict}: {wording.summary(result)}"
    unexcused = replace(result, findings=[f for f in result.findings if not f.known])
    details = [*wording.circumstances(result), *wording.details(report, unexcused)]
    return Test(result.op, outcome, summary, details, result.verdict.value, result.seconds)


def _excused(report: Report, result: Result) -> Iterator[Test]:
    for finding in result.findings:
        if finding.known:
            name = f"{result.op}: {finding.cause or finding.cases[0]}"
            details = wording.details(report, Result(result.op, findings=[finding]))
            yield Test(name, "skipped", f"known failure; {finding.message}", details, "faulty")


def _totals(tests: Sequence[Test]) -> dict[str, str]:
    outcomes = [test.outcome for test in tests]
    counts = {total: str(outcomes.count(outcome)) for total, outcome in COUNTED.items()}
    seconds = sum(test.seconds for test in tests)
    return {"tests": str(len(tests)), **counts, "time": f"{seconds:.3f}"}


def _text(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))
