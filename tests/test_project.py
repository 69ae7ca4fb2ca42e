"""The project as a whole: its layers, its package and its manual."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

import vsem_ref
from tests.data import ROOT
from tests.tools.pages import catalogue as pages
from vsem_ref import catalogue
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


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_the_commands_in_the_manual_run(vsem, data):
    script = f'vsem() {{ "{sys.executable}" -m vsem_ref "$@"; }}; VSEM_DATA="{data}"\n'
    subprocess.run(
        ["bash", "-ec", script + "".join(blocks(ROOT / "spec" / "commands.md", "sh"))], check=True
    )
