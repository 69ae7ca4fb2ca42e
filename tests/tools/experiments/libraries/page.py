"""The tables of spec/libraries.md."""

import re

from tests.data import ROOT
from tests.tools.experiments.libraries.confirmations import CRASH, FAULTS, TRAPS
from vsem_ref import catalogue

PAGE = ROOT / "spec" / "libraries.md"
DIRECT_CALLS = "../tests/tools/experiments/libraries/direct_calls"
UNSHOWN = {"undefined"}  # what stands in where there is no value


def rewrite(reports):
    tables = {
        "faults": _claims(FAULTS, reports, "Fault", "Right"),
        "traps": _claims(TRAPS, reports, "Trap", "Wanted"),
        "results": _results(reports),
    }
    text = PAGE.read_text(encoding="utf-8")
    for name, rows in tables.items():
        head, *body = rows
        table = "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])
        before, rest = text.split(f"<!-- {name} -->")
        _, after = rest.split(f"<!-- /{name} -->")
        text = f"{before}<!-- {name} -->\n\n{table}\n\n<!-- /{name} -->{after}"
    PAGE.write_text(text, encoding="utf-8")


def _claims(claims, reports, title, right):
    yield ["Library", title, right, "Direct call"]
    for claim in claims:
        printed = claim.printed if claim.printed == CRASH else f"`{claim.printed}`"
        library = f"{claim.library} {reports[claim.library]['version']}"
        yield [library, claim.sentence, claim.right, f"[{printed}]({DIRECT_CALLS}/{claim.file})"]


def _results(reports):
    yield ["Library", "Op", "Verdict", "Cases", "Conventions, and faults with their failed cases"]
    for name, report in sorted(reports.items()):
        library = f"**{name}** {report['version']}"
        for op, result in report["ops"].items():
            declined = f" (+{result['unsupported']})" if result["unsupported"] else ""
            cases = f"{result['compared']}{declined}"
            remarks = ", ".join([*_conventions(op, result), *_faults(result)])
            yield [library, f"`{op}`", result["verdict"], cases, remarks]
            library = ""


def _conventions(op, result):
    defaults = catalogue.find(op).defaults
    for key, value in result["conventions"].items():
        if key not in UNSHOWN and value != defaults.get(key, value):
            yield f"{key} = {value:.2g}" if isinstance(value, float) else f"{key} = {value}"
    if measured := re.search(r"Its recall is (\d\.\d+)", " ".join(result["notes"])):
        yield f"measured recall {measured[1]}"


def _faults(result):
    for finding in result["findings"]:
        yield f"**{finding['cause'] or 'no known cause'}** ({finding['count']})"
