"""The report for a terminal."""

from vsem_ref.files.output import printable
from vsem_ref.oracle.judging.results import Report
from vsem_ref.oracle.reports import wording

SHOWN = 6  # findings with their examples. Further ones get only their words.


def as_text(report: Report) -> str:
    lines = [report.implementation, ""]
    if report.error:
        lines += wording.error(report)
    width = max((len(result.op) for result in report.results), default=0)
    for result in report.results:
        lines.append(f"  {result.op:<{width}}  {result.verdict:<8}  {wording.summary(result)}")
        lines += [f"{'':<{width + 14}}{line}" for line in wording.circumstances(result)]
    shown = 0
    for result in report.results:
        lines += wording.details(report, result, brief=shown >= SHOWN)
        shown += len(result.findings) + bool(result.example)
    if report.status:
        lines += wording.output(report)
    return "\n".join(printable(line).rstrip() for line in lines) + "\n"
