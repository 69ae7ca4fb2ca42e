"""Of a notebook, only the imports, the definitions and the assignments of literals are run."""

from __future__ import annotations

import ast
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence

from .errors import Unusable, described

IMPORTS = ast.Import, ast.ImportFrom
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
ASSIGNMENTS = ast.Assign, ast.AnnAssign, ast.AugAssign
LITERALS = ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp, ast.BinOp
NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun)")  # a cell in another language
MAGIC = re.compile(r"(\s*)(?:[%!?]|[\w, ]+=\s*[%!]|[\w.]+\?+\s*$|pip |cd |ls\b)")


def cells(path: str) -> dict[str, list[ast.stmt]]:
    """The statements of each cell of code, by the name that an error in it shows."""
    file = os.path.basename(path)
    try:
        with open(path, encoding="utf-8-sig") as notebook:
            found = json.load(notebook)["cells"]
        sources = ["".join(c["source"]) if c["cell_type"] == "code" else "" for c in found]
    except (ValueError, LookupError, TypeError) as error:
        raise Unusable(f"{file} is not a notebook of format 4: {error!r}") from None
    named = {f"{file}, cell {i}": source for i, source in enumerate(sources, 1)}
    return {name: _parsed(text, name) for name, text in named.items() if not NOT_PYTHON.match(text)}


def _parsed(source: str, name: str) -> list[ast.stmt]:
    """A magic is told from Python by the parser, as a line of a formula may begin with % too."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := MAGIC.match(lines[at])):
                return _broken_definitions(source, error)
            lines[at] = f"{magic[1]}pass"


def _broken_definitions(source: str, error: SyntaxError) -> list[ast.stmt]:
    """For a cell that is not Python: definitions that raise its error, so no older one stands."""
    names = re.findall(r"(?m)^(?:def|class) +([^\W\d]\w*)", source)
    stubs = [f"class {name}:\n raise SyntaxError({str(error)!r})" for name in names]
    return ast.parse("\n".join(stubs)).body


def define(cells: Mapping[str, Sequence[ast.stmt]], namespace: dict[str, object]) -> dict[str, str]:
    """Run what may be run. Returns the names that this leaves undefined, each with the reason."""
    lost = {}
    for cell, statements in cells.items():
        for statement in _with_guarded_imports(statements):
            why = _run(statement, cell, namespace)
            # An import that fails leaves the name as it was. Otherwise its old value is stale.
            for name in names_bound(statement) if why else ():
                if not isinstance(statement, IMPORTS):
                    namespace.pop(name, None)
                lost[name] = why
    return {name: why for name, why in lost.items() if name not in namespace}


def _with_guarded_imports(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, (ast.Try, ast.If, ast.With)):
            yield from (part for part in statement.body if isinstance(part, IMPORTS))
        elif isinstance(statement, ast.Import):  # One may fail, and the next be needed.
            yield from (
                ast.copy_location(ast.Import([name]), statement) for name in statement.names
            )
        else:
            yield statement


def _run(statement: ast.stmt, cell: str, namespace: dict[str, object]) -> str:
    """Why it was not run, or failed."""
    if not (isinstance(statement, IMPORTS + DEFINITIONS) or _assigns_a_literal(statement)):
        return f"it is computed in {os.path.basename(cell)}, line {statement.lineno}"
    try:  # Annotations are not evaluated, by this file's `from __future__`, so they need no import.
        exec(compile(ast.Module([statement], []), cell, "exec"), namespace)
    except (Exception, SystemExit) as error:
        return described(error)
    return ""


def _assigns_a_literal(statement: ast.stmt) -> bool:
    if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or statement.value is None:
        return False
    parts = [node for node in ast.walk(statement.value) if isinstance(node, ast.expr)]
    is_literal = all(isinstance(part, LITERALS) for part in parts)
    return bool(names_bound(statement)) and (is_literal or isinstance(statement.value, ast.Lambda))


def names_bound(statement: ast.stmt) -> list[str]:
    """Those that an import, a definition or an assignment gives a value."""
    if isinstance(statement, IMPORTS):
        return [(name.asname or name.name).partition(".")[0] for name in statement.names]
    if isinstance(statement, DEFINITIONS):
        return [statement.name]
    if not isinstance(statement, ASSIGNMENTS):
        return []
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    names = [node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
