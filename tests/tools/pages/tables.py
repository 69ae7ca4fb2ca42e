"""The worked examples in spec/examples/NAME.json, as a table for the chapter spec/NAME.md.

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
    names       optional: names for long arguments, which are written out above the table
    chapter     optional: the chapter that shows it, if that is not NAME

An example of an op is also one of the oracle's cases, `spec-NAME-id`. Users keep those ids, so its
file, its id and its arguments must not change.
"""

import json
import textwrap

from tests.data import ROOT

SPEC = ROOT / "spec"
WIDTH = 100


def names():
    return sorted(path.stem for path in (SPEC / "examples").glob("*.json"))


def examples(name):
    return json.loads((SPEC / "examples" / f"{name}.json").read_text(encoding="utf-8"))


def shown_in(chapter):
    return [x for name in names() for x in examples(name) if x.get("chapter", name) == chapter]


def show(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show(x)}" for key, x in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def literal(value):
    """As Python, with the double quotes that the chapters use."""
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return str(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def call(example):
    named = example.get("names", {})
    args = ", ".join(f"{key}={named.get(key, literal(x))}" for key, x in example["args"].items())
    function = example["function"].rpartition(".")[2]
    path = "".join(f"[{literal(key)}]" for key in example.get("select", []))
    return f"`{function}({args}){path}`"


def inputs(shown):
    """The arguments that have names, each written out once."""
    values = {}
    for example in shown:
        for key, name in example.get("names", {}).items():
            if values.setdefault(name, example["args"][key]) != example["args"][key]:
                raise ValueError(f"{name} names two different values")
    lines = (f"{name} = {literal(value)}" for name, value in values.items())
    return "\n".join(textwrap.fill(line, WIDTH, subsequent_indent="    ") for line in lines)


def table(shown):
    rows = [["Example", "Call", "Printed", "Exact", "Note"], ["---"] * 5]
    for x in shown:
        exact = f"`{show(x['exact'])}`"  # As plain text, GitHub would take </w> for a tag.
        rows.append([x["title"], call(x), x.get("printed", ""), exact, x.get("note", "")])
    used = [i for i in range(5) if any(row[i] for row in rows[2:])]
    cells = [[row[i].replace("|", r"\|") for i in used] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def section(chapter):
    shown = shown_in(chapter)
    if written := inputs(shown):
        return f"The table uses these inputs:\n\n```text\n{written}\n```\n\n{table(shown)}"
    return table(shown)
