"""`python -m tests.tools.pages.tables [NAME ...]`: put spec/examples/NAME.json in spec/NAME.md.

An example has these keys:

    id, title   a name that is unique in its file, and one for people
    function    "module.function", under vsem_ref.formulas
    args        its keyword arguments
    select      optional: keys, field names or indices that lead into the result
    exact       the value, from mpmath or exact arithmetic; an infinity is "-Infinity"
    tolerance   optional: the error allowed, as a share of max(|exact|, 1); by default 4 ulp
    printed     optional: the source's figure, or figures in order, as a string
    differs     true if `printed` is not `exact` rounded; `note` must then say why
    note        optional
"""

import json
import sys

from tests.data import ROOT

SPEC = ROOT / "spec"
START, END = "<!-- examples -->", "<!-- /examples -->"
LONGEST_CALL = 110  # characters; longer arguments are left to the JSON file


def names():
    return sorted(path.stem for path in (SPEC / "examples").glob("*.json"))


def examples(name):
    return json.loads((SPEC / "examples" / f"{name}.json").read_text(encoding="utf-8"))


def show(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show(x)}" for key, x in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def call(example):
    args = ", ".join(f"{k}={json.dumps(x, ensure_ascii=False)}" for k, x in example["args"].items())
    function = example["function"].rpartition(".")[2]
    path = "".join(f"[{json.dumps(key, ensure_ascii=False)}]" for key in example.get("select", []))
    return f"`{function}({args if len(args) <= LONGEST_CALL else '…'}){path}`"


def table(name):
    rows = [["Example", "Call", "Printed", "Exact", "Note"], ["---"] * 5]
    for x in examples(name):
        rows.append(
            [x["title"], call(x), x.get("printed", ""), show(x["exact"]), x.get("note", "")]
        )
    used = [i for i in range(5) if any(row[i] for row in rows[2:])]
    cells = [[row[i].replace("|", r"\|") for i in used] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def chapter(name):
    """The text of spec/NAME.md with its table up to date."""
    before, _, rest = (SPEC / f"{name}.md").read_text(encoding="utf-8").partition(START)
    _, found, after = rest.partition(END)
    if not found:
        raise ValueError(f"spec/{name}.md needs the lines {START} and {END}")
    return f"{before}{START}\n\n{table(name)}\n\n{END}{after}"


if __name__ == "__main__":
    for name in sys.argv[1:] or names():
        (SPEC / f"{name}.md").write_text(chapter(name), encoding="utf-8", newline="\n")
