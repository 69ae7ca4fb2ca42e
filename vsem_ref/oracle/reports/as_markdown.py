"""The report for a pull request, or for a CI job's summary."""

import re

from vsem_ref.files.output import printable
from vsem_ref.oracle.judging.results import Report
from vsem_ref.oracle.reports import wording


def as_markdown(report: Report) -> str:
    lines = [f"### vsem check: {escaped(report.implementation)}", ""]
    details = wording.error(report) if report.error else []
    if report.results:
        lines += ["| Op | Verdict | Cases |", "| --- | --- | --- |"]
    for result in report.results:
        verdict = result.verdict if result.passes else f"**{result.verdict}**"
        lines.append(f"| `{result.op}` | {verdict} | {wording.summary(result)} |")
        details += [f"{result.op}: {line}" for line in wording.circumstances(result)]
    for result in report.results:
        details += wording.details(report, result)
    if report.status:
        details += wording.output(report)
    if body := "\n".join(map(printable, details)).strip():
        longest_run = max(map(len, re.findall("`+", body)), default=0)
        fence = "`" * max(3, longest_run + 1)
        lines += ["", f"{fence}text", body, fence]
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    """With every mark as an entity, but for a decimal point, so that none is taken for Markdown."""
    return re.sub(r"(?!\.\d)[^\w ]|_", lambda match: f"&#{ord(match[0])};", printable(text))
