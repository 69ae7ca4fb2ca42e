"""What a file offers: its functions that are named after ops, or failing that, its others."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator, Mapping, Sequence

from .code import MAIN_METHODS
from .errors import Unusable
from .loading import Loaded
from .notebooks import ASSIGNMENTS, DEFINITIONS, names_bound
from .signatures import public_methods


def conventions(loaded: Loaded, ops: Sequence[str]) -> Mapping[str, object]:
    declared = vars(loaded.module).get("CONVENTIONS", {})
    if not isinstance(declared, dict) or not declared.keys() <= set(ops):
        raise Unusable(
            'CONVENTIONS must map ops to their conventions: {"svd": {"precision": "float32"}}'
        )
    return declared


def ops_of(loaded: Loaded, ops: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The ops that it has, and those that it claims and lacks, each with the reason."""
    found = vars(loaded.module)
    claims = {
        "the file defines it": _names(loaded, DEFINITIONS),
        "__all__ lists it": found.get("__all__", ()),
        "CONVENTIONS names it": conventions(loaded, ops),
    }
    assigned = _names(loaded, ASSIGNMENTS)
    offered, lacking = [], {}
    for op in ops:
        claim = next((claim for claim, names in claims.items() if op in names), "")
        if callable(found.get(op)):
            if claim or op in assigned or _is_own(found[op], loaded):
                offered.append(op)
        elif claim:
            lacking[op] = f"{claim}, but {loaded.lost.get(op, 'there is no such function')}"
    return offered, lacking


def remark_on_helpers(loaded: Loaded, others: Sequence[str]) -> list[str]:
    helpers = [op for op in others if callable(vars(loaded.module).get(op))]
    remark = (
        f"Imported, and so not checked: {', '.join(helpers)}. To check one, list it in __all__."
    )
    return [remark] if helpers else []


def definitions(loaded: Loaded) -> Iterator[str]:
    """The names by which the file's own functions and methods can be checked."""
    for name, value in vars(loaded.module).items():
        if name.startswith("_") or not (callable(value) and _is_own(value, loaded)):
            continue
        if not isinstance(value, type) or any(method in vars(value) for method in MAIN_METHODS):
            yield name
        else:
            yield from (f"{name}.{method}" for method in public_methods(value))


def _is_own(function: object, loaded: Loaded) -> bool:
    is_defined_here = getattr(function, "__module__", None) == loaded.module.__name__
    return is_defined_here or isinstance(function, functools.partial)


def _names(loaded: Loaded, kinds: tuple[type[ast.stmt], ...]) -> set[str]:
    """Those that statements of some kinds bind in the file's own scope."""
    found: set[str] = set()
    waiting: list[ast.AST] = list(loaded.statements)
    while waiting:
        node = waiting.pop()
        if isinstance(node, kinds):
            found.update(names_bound(node))
        elif not isinstance(node, (*DEFINITIONS, ast.expr)):
            waiting += ast.iter_child_nodes(node)
    return found
