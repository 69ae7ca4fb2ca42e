"""The chapters say what the code does, in a form that GitHub can show."""

import re

import pytest

from tests.tools.pages import chapters
from vsem_ref.catalogue import NAMES, find

each_chapter = pytest.mark.parametrize("name", chapters.names())

# What GitHub's Markdown takes for its own before the math is set, or its MathJax refuses.
MANGLED = r"[<>]|\\operatorname"
MANGLED_IN_A_LINE = r"\\[^A-Za-z]|[*|]|(?<![A-Za-z0-9])_|^\s|\s$|\n"


def quoted(cell):
    return re.findall("`(.+?)`", cell)


def mangled(page):
    """The pieces of math on a page that GitHub would not show as they were meant."""
    found = [x for x in re.findall(r"(?s)```math\n(.*?)```", page) if re.search(MANGLED, x)]
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page)
    for math in re.finditer(r"\$([^$]*)\$?", prose):
        before, after = prose[: math.start()][-1:], prose[math.end() :][:1]
        stands_free = before in " \n(" and not after.isalnum() and math[0].count("$") == 2
        if not (math[1] and stands_free) or re.search(f"{MANGLED}|{MANGLED_IN_A_LINE}", math[1]):
            found.append(math[0])
    return found


def test_the_map_has_every_op_and_only_real_functions():
    assert sorted(op for row in chapters.ideas() for op in quoted(row[3])) == sorted(NAMES)
    assert all(callable(chapters.formula(x)) for row in chapters.ideas() for x in quoted(row[2]))


def test_a_chapter_gives_each_ops_arguments_in_order():
    rows = [row for name in chapters.names() for row in chapters.rows(name)]
    listed = {quoted(row[0])[0]: quoted(row[1]) for row in rows if row[0].startswith(" `")}
    for name in NAMES:
        parameters = list(find(name).parameters)
        assert [x for x in dict.fromkeys(listed[name]) if x in parameters] == parameters, name


@each_chapter
def test_its_code_and_tables_are_current(name):
    assert chapters.text(name) == chapters.current(name), "run: python -m " + chapters.__name__


@each_chapter
def test_github_can_set_its_math(name):
    assert "```math" in chapters.text(name) and mangled(chapters.text(name)) == []


def test_mangled_math_is_found():
    assert mangled("Let $w_i$ and ($a^\\ast$) be, as `$HOME` is.") == []
    for bad in r"$a \, b$", "$a^*$", r"$\hat{w}_i$", "$k$th", "a-$k$", "$a\nb$", "$a", "$$a$$":
        assert mangled(bad), bad
    assert mangled("```math\ni<j\n```")


@each_chapter
def test_its_picture_is_current_and_small(name):
    """By its words and figures, since the rest of the file changes with matplotlib's version."""
    pytest.importorskip("matplotlib")
    from tests.tools.pages import pictures

    def words(svg):
        return re.findall(r">([^<]*)</text>", svg)

    kept = pictures.path(name).read_text(encoding="utf-8")
    assert f"](pictures/{name}.svg)" in chapters.text(name) and len(kept) < 25_000
    assert words(kept) == words(pictures.drawn(name)) != [], "run: python -m " + pictures.__name__
