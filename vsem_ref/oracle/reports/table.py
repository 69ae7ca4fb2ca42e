"""Several reports as one table, with a row for each target."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from vsem_ref.files.output import printable
from vsem_ref.oracle.definition import Verdict
from vsem_ref.oracle.judging.results import Report, Result
from vsem_ref.oracle.reports import wording
from vsem_ref.oracle.reports.as_json import as_json
from vsem_ref.oracle.reports.as_junit import as_junit_suites
from vsem_ref.oracle.reports.as_markdown import escaped

WORST_FIRST = [Verdict.FAULTY, Verdict.UNTESTED, Verdict.DIFFERS, Verdict.CONFORMS]
LONGEST_CAUSE = 200  # characters
STARTS_A_FORMULA = ("=", "+", "-", "@")  # in a spreadsheet


class Row(NamedTuple):
    target: str
    verdict: str
    cause: str
    op: str = ""
    passes: bool = False
    compared: int = 0
    failed: int = 0
    call: str = ""


def status(reports: Sequence[Report]) -> int:
    statuses = {report.status for report in reports}
    return statuses.pop() if len(statuses) == 1 else 1


def row(report: Report) -> Row:
    """For a target with several ops, it speaks of the worst."""
    target = printable(report.implementation)
    if report.error:
        ops = " ".join(result.op for result in report.results)
        return Row(target, Verdict.UNTESTED, _brief(report.error), ops)
    worst = min(report.results, key=lambda r: (r.passes, WORST_FIRST.index(r.verdict)))
    counts = worst.compared, worst.failed
    cause, call = _brief(main_cause(worst)), printable(worst.call)
    return Row(target, worst.verdict, cause, worst.op, worst.passes, *counts, call)


def main_cause(result: Result) -> str:
    for finding in sorted(result.findings, key=lambda finding: finding.known):
        said = wording.actual(finding.example)
        error = f" {said['error']}" if isinstance(said, dict) and "error" in said else ""
        cause = finding.cause or f"{finding.message}{error}"
        remarks = ", ".join(filter(None, [finding.scope, "excused" if finding.known else ""]))
        return f"{cause} ({remarks})" if remarks else cause
    differences = ", ".join(f"{key} = {result.conventions[key]}" for key in result.differences)
    return next(filter(None, [*result.doubts, *result.problems, differences]), "")


def _brief(text: str) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= LONGEST_CAUSE else line[: LONGEST_CAUSE - 1] + "…"


def _tally(rows: Sequence[Row]) -> str:
    return f"{sum(row.passes for row in rows)} of {len(rows)} pass."


def as_text(reports: Sequence[Report]) -> str:
    rows = list(map(row, reports))
    cells = [("target", "op", "verdict", "cause")]
    cells += [(row.target, row.op, row.verdict, row.cause) for row in rows]
    widths = [max(len(line[i]) for line in cells) for i in range(3)]
    lines = ["  ".join([*map(str.ljust, line, widths), line[3]]).rstrip() for line in cells]
    quick = any(result.quick for report in reports for result in report.results)
    ending = [_tally(rows), *(["Large cases were left out (--quick)."] if quick else [])]
    ending.append("For one's whole report, check it alone with --as-submission.")
    return "\n".join([*lines, "", " ".join(ending)]) + "\n"


def as_markdown(reports: Sequence[Report]) -> str:
    rows = list(map(row, reports))
    lines = ["| Target | Op | Verdict | Cause |", "| --- | --- | --- | --- |"]
    for one in rows:
        verdict = one.verdict if one.passes else f"**{one.verdict}**"
        lines.append(
            f"| {escaped(one.target)} | {escaped(one.op)} | {verdict} | {escaped(one.cause)} |"
        )
    return "\n".join([*lines, "", _tally(rows)]) + "\n"


def as_csv(reports: Sequence[Report]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Row._fields)
    writer.writerows(map(_as_text_in_a_spreadsheet, row(report)) for report in reports)
    return text.getvalue()


def _as_text_in_a_spreadsheet(cell: object) -> object:
    """Some spreadsheets split a line at each semicolon, so what follows one is guarded too."""
    if not isinstance(cell, str):
        return cell
    pieces = cell.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(STARTS_A_FORMULA) else p for p in pieces)


def as_json_list(reports: Sequence[Report]) -> str:
    return json.dumps([json.loads(as_json(report)) for report in reports]) + "\n"


FORMATS: dict[str, Callable[[Sequence[Report]], str]] = {
    "text": as_text,
    "json": as_json_list,
    "junit": as_junit_suites,
    "markdown": as_markdown,
    "csv": as_csv,
}
