"""The map in spec/README.md and the chapters' tables of ops say what the code does."""

import re
from importlib import import_module

from tests.tools.pages.tables import SPEC, names
from vsem_ref.catalogue import NAMES, find


def table_rows(page):
    lines = (SPEC / f"{page}.md").read_text(encoding="utf-8").splitlines()
    return [line.split("|")[1:-1] for line in lines if line.startswith("|")]


def quoted(cell):
    return re.findall("`(.+?)`", cell)


def test_the_map_has_every_op_and_only_real_functions():
    ideas = [row for row in table_rows("README") if len(row) == 4]
    assert sorted(op for row in ideas for op in quoted(row[3])) == sorted(NAMES)
    for module, function in (name.split(".") for row in ideas for name in quoted(row[2])):
        assert callable(getattr(import_module(f"vsem_ref.formulas.{module}"), function))


def test_a_chapter_gives_each_ops_arguments_in_order():
    rows = [row for page in names() for row in table_rows(page) if row[0].startswith(" `")]
    listed = {quoted(row[0])[0]: quoted(row[1]) for row in rows}
    for name in NAMES:
        parameters = find(name).parameters
        assert [x for x in dict.fromkeys(listed[name]) if x in parameters] == parameters, name
