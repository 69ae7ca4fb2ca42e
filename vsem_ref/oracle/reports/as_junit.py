"""The report as JUnit XML, which most CI services display."""

from vsem_ref.files.output import printable
from vsem_ref.oracle.judging.results import Report
from vsem_ref.oracle.reports import wording


def as_junit(report: Report) -> str:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring  # It is slow to import.

    failing = sum(not result.passes for result in report.results)
    counts = {"tests": str(len(report.results)), "failures": str(failing), "errors": "0"}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name=printable(report.implementation))
    for result in report.results:
        case = SubElement(suite, "testcase", classname="vsem", name=result.op)
        summary = printable(f"{result.verdict}: {wording.summary(result)}")
        body = "\n".join(map(printable, [summary, *wording.details(report, result)]))
        if not result.passes:
            SubElement(case, "failure", message=summary, type=result.verdict.value).text = body
        elif result.findings:
            SubElement(case, "skipped", message=f"known failure; {summary}").text = body
        else:
            SubElement(case, "system-out").text = body
    SubElement(suite, "system-err").text = "\n".join(map(printable, wording.output(report)))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
