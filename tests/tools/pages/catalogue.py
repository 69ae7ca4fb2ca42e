"""`python -m tests.tools.pages.catalogue`: write the tables of conventions and of faults."""

from collections import defaultdict

from tests.tools.pages.tables import SPEC
from vsem_ref.oracle import ops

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


def conventions():
    users, presets = defaultdict(list), []
    for op in map(ops.find, ops.NAMES):
        for key, choice in op.conventions.items():
            if choice.most:
                options = (
                    (f"up to {choice.most:g}", f"by default {next(iter(choice.options)):g}"),
                )
            else:
                options = tuple(
                    (f"`{name}`", meaning) for name, (meaning, _) in choice.options.items()
                )
            users[key, options].append(op.name)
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
    for op in map(ops.find, ops.NAMES):
        for fault in op.faults:
            users[fault.name, fault.mistake, fault.fix].append(op.name)
    sections = defaultdict(list)
    for (name, mistake, fix), names in users.items():
        sections[ops.NAMES[names[0]]].append([f"`{name}`", code(names), mistake, fix])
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
