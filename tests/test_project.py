"""The project as a whole: its layers, its package and its manual."""

import ast
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib import import_module
from itertools import chain

import pytest

import vsem_ref
from tests.data import ROOT
from tests.tools.pages import catalogue as pages
from tests.tools.pages import commands
from vsem_ref import catalogue
from vsem_ref.cli.main import COMMANDS
from vsem_ref.workflows import config

PAGES = [ROOT / "README.md", *sorted((ROOT / "spec").glob("*.md"))]
LAYERS = [
    {"formulas"},
    {"files", "adapters"},
    {"oracle"},  # so the engine cannot know an op by name
    {"catalogue"},
    {"strategies"},
    {"workflows", "teaching"},
    {"cli"},
]
EXTRAS = {"numpy", "scipy", "hypothesis", "matplotlib"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        # Only the host has relative imports, and they stay within it.
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + alias.name).split(".") for alias in node.names)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def test_imports_point_one_way_and_the_formulas_need_only_the_standard_library():
    depth = {name: i for i, names in enumerate(LAYERS) for name in names}
    checked = 0
    for path in (ROOT / "vsem_ref").rglob("*.py"):
        part = path.relative_to(ROOT / "vsem_ref").parts[0].removesuffix(".py")
        for top, *rest in imports(path) if part in depth and "libraries" not in path.parts else ():
            checked += 1
            if top == "vsem_ref":
                assert depth[rest[0]] <= depth[part] if rest else part == "cli", path
            else:
                assert top in sys.stdlib_module_names or (part != "formulas" and top in EXTRAS), (
                    path
                )
    assert checked > 300


def test_every_op_is_a_public_function():
    for name in catalogue.NAMES:
        assert (
            name in vsem_ref.__all__ and getattr(vsem_ref, name) is catalogue.find(name).reference
        )


def test_the_wheel_works_outside_the_checkout_with_nothing_else(tmp_path):
    pytest.importorskip("hatchling")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    assert (tmp_path / "vsem_ref" / "py.typed").exists()
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"] == []

    def bare(*args):
        return subprocess.run(
            [sys.executable, "-E", "-S", "-m", "vsem_ref", *args],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )

    assert "spec-cosine-king-queen" in bare("cases", "--op=cosine").stdout
    assert bare("sample", "s").returncode == bare("search", "s/texts", "ongchoi").returncode == 0
    assert bare("init").returncode == bare("check", "vsem_adapter.py").returncode == 0
    for args in (
        ["fuzz", "vsem_adapter.py"],
        ["audit", "ppmi", "a", "b"],
        ["plot", "spectrum", ".", "-o", "a.png"],
    ):
        assert f"[{args[0]}]" in bare(*args).stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, _, anchor in (
        link.partition("#")
        for link in re.findall(r"\]\(([^) ]+)\)", page.read_text(encoding="utf-8"))
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], anchor


@pytest.mark.parametrize("page", pages.PAGES, ids=lambda page: page.name)
def test_the_catalogue_is_current(page):
    assert page.read_text(encoding="utf-8") == pages.page(page), (
        "run: python -m tests.tools.pages.catalogue"
    )


def test_the_readme_shows_a_real_report(vsem, monkeypatch):
    command, _, shown = blocks(PAGES[0], "console")[0].partition("\n")
    monkeypatch.chdir(ROOT)
    assert vsem(*command.split()[4:]).out == shown


def test_the_config_in_the_manual_is_valid(tmp_path):
    (tmp_path / "c.toml").write_text(blocks(ROOT / "spec" / "checking.md", "toml")[0])
    assert config.read(str(tmp_path / "c.toml")).of("tfidf").conventions == {
        "tf": "raw",
        "norm": "l2",
    }


def test_the_tour_and_the_examples_in_the_help_run_on_the_sample(tmp_path, monkeypatch):
    """It is one test, so that the vectors are trained only once."""
    monkeypatch.chdir(tmp_path)
    tour = commands.steps()
    for command, shown in tour:
        assert commands.printed(command) == shown, f"run: python -m {commands.__name__}"
    typed = {command for command, _ in tour}
    _, *toured = COMMANDS.values()
    for name in chain(*toured):
        assert any(command.startswith(f"vsem {name} ") for command in typed), name
        assert examples(name), name
        for example in examples(name):
            if example not in typed:
                commands.printed(example)


def examples(command):
    return re.findall(
        r"(?m)^  (.*?vsem .*?)(?:  .*)?$", import_module(f"vsem_ref.cli.{command}").__doc__
    )


def test_a_missing_set_gets_advice(tmp_path):
    command = [sys.executable, "-m", "tests.tools.experiments.ngrams"]
    environment = os.environ | {"VSEM_DATA": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 2)
    assert "TheMITTech/shakespeare" in done.stderr and "spec/data.md" in done.stderr
