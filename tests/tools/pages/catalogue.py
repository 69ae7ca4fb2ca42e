"""`python -m tests.tools.pages.catalogue`: write the tables of conventions and of faults."""

from collections import defaultdict

from tests.tools.pages.tables import SPEC
from vsem_ref import catalogue
from vsem_ref.oracle.definition import Number
from vsem_ref.oracle.definition.faults import REMEMBERS, WRITES_TO_ARGUMENT

MARK = "<!-- The rest is written by python -m tests.tools.pages.catalogue -->"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| "
        + " | ".join(
            cell.replace("|", r"\|").replace("<", "&lt;").replace("*", r"\*") for cell in line
        )
        + " |"
        for line in lines
    )


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def options_of(convention):
    if isinstance(convention, Number):
        return ((convention.allowed, f"{convention.about}; by default {convention.usual[0]:g}"),)
    return tuple((f"`{name}`", convention.meaning(name)) for name in convention.options)


def conventions():
    users, presets = defaultdict(list), []
    for op in map(catalogue.find, catalogue.NAMES):
        for convention in op.conventions:
            users[convention.key, options_of(convention)].append(op.name)
        presets += [
            [name, f"`{op.name}`", code(f"{k} = {x}" for k, x in chosen.items())]
            for name, chosen in op.libraries.items()
        ]
    rows = [
        ["" if i else code(names), "" if i else f"`{key}`", *option]
        for (key, options), names in users.items()
        for i, option in enumerate(options)
    ]
    return "\n\n".join(
        [
            "## Options",
            table(["Ops", "Key", "Value", "Meaning"], rows),
            "## Libraries' defaults",
            table(["Library", "Op", "Conventions"], presets),
        ]
    )


def faults():
    users = defaultdict(list)
    for op in map(catalogue.find, catalogue.NAMES):
        for fault in op.causes.values():
            users[fault.name, fault.mistake, fault.fix].append(op.name)
    sections = defaultdict(list)
    for (name, mistake, fix), names in users.items():
        if name in (REMEMBERS.name, WRITES_TO_ARGUMENT.name):
            sections["Any op"].append([f"`{name}`", "all", mistake, fix])
        else:
            sections[f"`{names[0]}`"].append([f"`{name}`", code(names), mistake, fix])
    parts = [
        f"## {family}\n\n" + table(["Cause", "Ops", "Mistake", "Fix"], rows)
        for family, rows in sections.items()
    ]
    return "\n\n".join([f"There are {len({name for name, _, _ in users})} causes.", *parts])


PAGES = {SPEC / "conventions.md": conventions, SPEC / "faults.md": faults}


def page(path):
    return f"{path.read_text(encoding='utf-8').partition(MARK)[0]}{MARK}\n\n{PAGES[path]()}\n"


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(page(path), encoding="utf-8", newline="\n")
