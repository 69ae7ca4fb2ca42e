"""`python -m tests.tools.pages.chapters`: bring the generated parts of the chapters up to date.

    <!-- code: module.function … -->         before a Python block: the functions, from the source
    $ python3 -m vsem_ref explain …          in a console block: what the command prints
    <!-- examples --> … <!-- /examples -->   the worked examples; see tables.py

The chapters are the pages that the map in spec/README.md links to.
"""

import inspect
import io
import re
import shlex
from contextlib import redirect_stdout
from importlib import import_module

from tests.tools.pages import tables
from tests.tools.pages.tables import SPEC
from vsem_ref.cli.main import main

CODE = re.compile(r"(<!-- code: (.+?) -->\n```python\n).*?(?=```)", re.S)
COMMAND = re.compile(r"(```console\n\$ python3 -m vsem_ref (.+?)\n).*?(?=```)", re.S)
EXAMPLES = re.compile(r"(?<=<!-- examples -->\n).*?(?=<!-- /examples -->)", re.S)


def text(name):
    return (SPEC / f"{name}.md").read_text(encoding="utf-8")


def rows(name):
    """The cells of every table on a page."""
    return [line.split("|")[1:-1] for line in text(name).splitlines() if line.startswith("|")]


def ideas():
    """The rows of the map: an idea, its chapter, its functions and its ops."""
    return [row for row in rows("README") if len(row) == 4 and ".md" in row[1]]


def names():
    return list(dict.fromkeys(re.search(r"\((\w+)\.md", row[1])[1] for row in ideas()))


def formula(name):
    module, _, function = name.partition(".")
    return getattr(import_module(f"vsem_ref.formulas.{module}"), function)


def source(name):
    """A function without its docstring, which would say again what the chapter has just said."""
    return re.sub(r'(?s)    r?""".*?"""\n', "", inspect.getsource(formula(name)), count=1)


def printed(command):
    with redirect_stdout(io.StringIO()) as out:
        status = main(shlex.split(command))
    if status:
        raise ValueError(f"`{command}` fails")
    return out.getvalue()


def current(name):
    page = CODE.sub(lambda found: found[1] + "\n\n".join(map(source, found[2].split())), text(name))
    page = COMMAND.sub(lambda found: found[1] + printed(found[2]), page)
    return EXAMPLES.sub(lambda found: f"\n{tables.section(name)}\n\n", page)


if __name__ == "__main__":
    for name in names():
        (SPEC / f"{name}.md").write_text(current(name), encoding="utf-8", newline="\n")
