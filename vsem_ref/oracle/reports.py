"""A report as text, JSON, JUnit XML or Markdown. What an implementation said stays plain text."""

import json
import re
import shlex
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from vsem_ref.adapters.host import plain
from vsem_ref.files.output import printable
from vsem_ref.oracle import ops
from vsem_ref.oracle.compare import Undefined, show
from vsem_ref.oracle.results import Finding, Report, Result

WIDTH = 100
LONGEST_INPUT = 300  # characters; a longer one is re-run by the id of its case
SHOWN = 6  # findings in full; the text report gives further ones a line each


def text(report: Report) -> str:
    lines = [report.implementation, ""]
    width = max(len(result.op) for result in report.results)
    for result in report.results:
        lines.append(f"  {result.op:<{width}}  {result.verdict:<8}  {_summary(result)}")
    shown = 0
    for result in report.results:
        lines += _details(report, result, brief=shown >= SHOWN)
        shown += len(result.findings) + bool(result.example)
    if report.status:
        lines += _output(report)
    return "\n".join(printable(line).rstrip() for line in lines) + "\n"


def as_json(report: Report) -> str:
    def finding(result: Result, found: Finding) -> dict[str, Any]:
        values = {"expected": portable(found.expected), "actual": portable(found.actual)}
        return (
            vars(found)
            | values
            | {"count": len(found.cases), "rerun": _rerun(report, result, found)}
        )

    results = {
        r.op: {key: value for key, value in vars(r).items() if key != "op"}
        | {"failed": r.failed, "passes": r.passes}
        | {"findings": [finding(r, f) for f in r.findings]}
        | {"example": r.example and finding(r, r.example)}
        for r in report.results
    }
    whole = {"format": 1, "implementation": report.implementation, "ops": results}
    return json.dumps(whole | {"stderr": report.stderr, "noise": report.noise}) + "\n"


def junit(report: Report) -> str:
    from xml.etree import ElementTree

    failing = sum(not result.passes for result in report.results)
    counts = {"tests": str(len(report.results)), "failures": str(failing), "errors": "0"}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=printable(report.implementation))
    for result in report.results:
        case = ElementTree.SubElement(suite, "testcase", classname="vsem", name=result.op)
        summary = printable(f"{result.verdict}: {_summary(result)}")
        body = "\n".join(map(printable, [summary, *_details(report, result)]))
        if not result.passes:
            ElementTree.SubElement(
                case, "failure", message=summary, type=result.verdict
            ).text = body
        elif result.findings:
            ElementTree.SubElement(case, "skipped", message=f"known failure; {summary}").text = body
        else:
            ElementTree.SubElement(case, "system-out").text = body
    ElementTree.SubElement(suite, "system-err").text = "\n".join(map(printable, _output(report)))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def markdown(report: Report) -> str:
    name = re.sub(
        r"(?!\.\d)[^\w ]|_", lambda match: f"&#{ord(match[0])};", printable(report.implementation)
    )
    lines = [f"### vsem check: {name}", "", "| Op | Verdict | Cases |", "| --- | --- | --- |"]
    for r in report.results:
        lines.append(
            f"| `{r.op}` | {r.verdict if r.passes else f'**{r.verdict}**'} | {_summary(r)} |"
        )
    details = [line for result in report.results for line in _details(report, result)]
    if body := "\n".join(map(printable, details + _output(report) * bool(report.status))).strip():
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        lines += ["", f"{fence}text", body, fence]
    return "\n".join(lines) + "\n"


FORMATS: dict[str, Callable[[Report], str]] = {
    "text": text,
    "json": as_json,
    "junit": junit,
    "markdown": markdown,
}


def portable(value: Any) -> Any:
    """A value as strict JSON holds it. An undefined number is null, and a huge value is cut."""

    def defined(x: Any) -> Any:
        if isinstance(x, dict):
            return {key: defined(part) for key, part in x.items()}
        return (
            list(map(defined, x))
            if isinstance(x, list)
            else None
            if isinstance(x, Undefined)
            else x
        )

    return plain(defined(value)) if len(show(value, 1 << 20)) < 1 << 20 else show(value, 1000)


def _summary(result: Result) -> str:
    parts = [f"{result.compared:,} compared"]
    if result.failed:
        known = " (known)" * all(finding.known for finding in result.findings)
        parts.append(f"{result.failed:,} failed{known}")
    if result.unsupported:
        parts.append(f"{result.unsupported:,} unsupported")
    defaults = ops.find(result.op).defaults()
    chosen = [
        f"{key} = {x:.3g}" if type(x) is float else f"{key} = {x}"
        for key, x in result.conventions.items()
        if x != defaults[key]
    ]
    return "; ".join(filter(None, [", ".join(parts), ", ".join(chosen)]))


def _details(report: Report, result: Result, brief: bool = False) -> Iterator[str]:
    if result.differences:
        whose = f"This is {result.library}'s formula." if result.library else ""
        yield from ["", f"{result.op}: other conventions than the declared ones. {whose}"]
        for key, meaning in result.differences.items():
            yield f"  {key} = {result.conventions[key]}" + f": {meaning}" * bool(meaning)
        if result.example and not brief:
            yield from _values(result.example)
        declare = {result.op: {key: result.conventions[key] for key in result.differences}}
        how = f"pass conventions={declare}" if report.in_process else "pin them with --pin"
        yield f"  If they are what you mean, {how}."
    for finding in result.findings:
        count = f"{len(finding.cases):,} case{'s' * (len(finding.cases) > 1)}"
        cause = finding.cause or "no known cause"
        yield from ["", f"{result.op}: {cause} ({count}{', a known failure' * finding.known})"]
        yield from _wrapped(f"{finding.message} {finding.fix}")
        if not (brief or finding.known):
            yield from _values(finding)
            if rerun := _rerun(report, result, finding):
                yield f"  re-run    {rerun}"
            given, op = json.dumps(finding.args), ops.find(result.op)
            if (
                op.name in ops.EXPLAINED
                and len(given) <= LONGEST_INPUT
                and op.accepts(finding.args)
            ):
                yield f"  by hand   vsem explain {result.op} {shlex.quote(given)}"
    for remark in result.problems + result.notes:
        yield ""
        yield from textwrap.wrap(f"{result.op}: {remark}", WIDTH, subsequent_indent="  ")


def _values(finding: Finding) -> Iterator[str]:
    yield f"  input     {show(finding.args, 2 * WIDTH)}"
    yield f"  expected  {show(finding.expected, WIDTH - 12)}"
    yield f"  actual    {show(finding.actual, 2 * WIDTH if not finding.detail else WIDTH - 12)}"
    if finding.detail and not finding.detail.startswith("expected"):
        yield f"  where     {finding.detail.removeprefix('at ')[: 2 * WIDTH]}"


def _rerun(report: Report, result: Result, finding: Finding) -> str | None:
    if not report.command:
        return None
    given = json.dumps(finding.args)
    case = (
        given
        if len(given) <= LONGEST_INPUT or finding.cases[0].startswith("fuzz")
        else finding.cases[0]
    )
    changed = result.differences if finding is not result.example else {}
    assumed = [f"--assume={key}={result.conventions[key]}" for key in changed]
    return shlex.join(
        ["vsem", "check", "--op", result.op, "--case", case, *assumed, *report.command]
    )


def _output(report: Report) -> list[str]:
    lines = []
    for name, said in ("standard error", report.stderr), ("other output", report.noise):
        if said:
            lines += ["", f"The end of its {name}:"]
            lines += [f"  {line[-2 * WIDTH :]}" for line in said.split("\n")]
    return lines


def _wrapped(message: str) -> list[str]:
    return textwrap.wrap(message, WIDTH, initial_indent="  ", subsequent_indent="  ")
