"""Running the file or the module that holds the code."""

from __future__ import annotations

import ast
import os
import sys
from importlib import import_module, util
from types import ModuleType
from typing import NamedTuple

from . import notebooks
from .errors import Unusable, described

# How a script stops when it is not given its arguments, its keyboard or its data.
WANTS_ITS_INPUT = SystemExit, EOFError, OSError


class Loaded(NamedTuple):
    module: ModuleType
    statements: list[ast.stmt]  # those at the top of its file
    remarks: list[str]
    lost: dict[str, str]  # the names that are left undefined, each with the reason


def load(source: str, may_be_a_script: bool) -> Loaded:
    sys.path.insert(0, os.getcwd())
    file = os.path.basename(source)
    try:
        if source.lower().endswith(".ipynb"):
            return _definitions_only(source, notebooks.cells(source), [])
        if source.lower().endswith(".py"):
            return _file(os.path.abspath(source), may_be_a_script)
        return Loaded(import_module(source), [], [], {})
    except Unusable:
        raise
    except SystemExit as error:
        if isinstance(error.code, str):  # It has its own last words.
            raise
        raise Unusable(f"{file} cannot be loaded: {described(error)}") from None
    except Exception as error:
        raise Unusable(f"{file} cannot be loaded: {described(error)}") from None


def _file(path: str, may_be_a_script: bool) -> Loaded:
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    try:
        return Loaded(_imported(path, tree), tree.body, [], {})
    except WANTS_ITS_INPUT as error:
        if not may_be_a_script:
            raise
        remark = (
            f"Run as a whole, the file stops with {described(error)}."
            " So only its imports, definitions and literals were run."
        )
        return _definitions_only(path, {path: tree.body}, [remark])


def _imported(path: str, tree: ast.Module) -> ModuleType:
    folder, file = os.path.split(path)
    name = os.path.splitext(file)[0]
    levels = [node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    root, packages = _place_in_package(folder, max(levels, default=0))
    sys.path.insert(0, root)
    if any(levels):
        return import_module(".".join(packages if name == "__init__" else [*packages, name]))
    sys.path.insert(0, folder)
    spec = util.spec_from_file_location(name + "_checked" if name in sys.modules else name, path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    return module


def _place_in_package(folder: str, least_depth: int) -> tuple[str, list[str]]:
    """The folder above a package, and the packages from there down. They need no __init__.py."""
    packages: list[str] = []
    while len(packages) < least_depth or os.path.exists(os.path.join(folder, "__init__.py")):
        folder, name = os.path.split(folder)
        if not name:
            break
        packages.insert(0, name)
    return folder, packages


def _definitions_only(path: str, cells: dict[str, list[ast.stmt]], remarks: list[str]) -> Loaded:
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    module = sys.modules["_checked"] = ModuleType("_checked")
    lost = notebooks.define(cells, vars(module))
    return Loaded(module, [s for cell in cells.values() for s in cell], remarks, lost)
