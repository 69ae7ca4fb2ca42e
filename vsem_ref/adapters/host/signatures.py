"""What can be seen of some code without calling it."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from types import CodeType, ModuleType

from .code import Code

LONGEST_DOC = 300  # characters. The first lines say what a function computes.


def description(code: Code) -> dict[str, object]:
    function = getattr(code.function, code.method) if code.method else code.function
    steps = [_step(code.name, code.function)]
    if code.method:
        if not code.method.startswith("fit") and callable(getattr(code.function, "fit", None)):
            steps.append(_method(code, "fit"))
        steps.append(_method(code, code.method))
    return {
        "steps": steps,
        "doc": (inspect.getdoc(function) or "")[:LONGEST_DOC],
        "mentions": sorted(_mentions(function)),
        "is_wrapped": _undecorated(function) is not function,
        "returns": _returned_names(function),
        "methods": public_methods(code.function) if not code.method else [],
        "language": "python",
    }


def public_methods(owner: object) -> list[str]:
    members = vars(owner) if isinstance(owner, type) else {}
    return [
        name
        for name in members
        if not name.startswith("_") and inspect.isroutine(getattr(owner, name, None))
    ]


def _method(code: Code, name: str) -> dict[str, object]:
    return _step(name, getattr(code.function, name), takes_self=True)


def _step(
    name: str, function: Callable[..., object], takes_self: bool = False
) -> dict[str, object]:
    try:
        parameters = list(inspect.signature(_undecorated(function)).parameters.values())
    except (TypeError, ValueError):  # It is compiled, and does not say.
        parameters = list(inspect.signature(lambda *args, **keywords: None).parameters.values())
    if takes_self and parameters and parameters[0].kind is not inspect.Parameter.VAR_POSITIONAL:
        del parameters[0]
    return {"name": name, "parameters": list(map(_parameter, parameters))}


def _undecorated(function: Callable[..., object]) -> Callable[..., object]:
    """A wrapper that takes anything, and holds one function, is taken to pass it all on."""
    if not inspect.isfunction(function) or function.__code__.co_argcount:
        return function
    if not function.__code__.co_flags & inspect.CO_VARARGS:  # It takes keywords, as adapters do.
        return function
    held = inspect.getclosurevars(function).nonlocals.values()
    inner = [value for value in held if inspect.isfunction(value) and value is not function]
    return _undecorated(inner[0]) if len(inner) == 1 else function


def _parameter(parameter: inspect.Parameter) -> dict[str, object]:
    found: dict[str, object] = {"name": parameter.name, "kind": parameter.kind.name.lower()}
    if parameter.annotation is not parameter.empty:
        found["annotation"] = inspect.formatannotation(parameter.annotation).strip("'")
    if parameter.default is not parameter.empty:
        found["default"] = repr(parameter.default)
    return found


def _returned_names(function: Callable[..., object]) -> list[str]:
    """Those of a last line such as `return tf, idf, tfidf`."""
    try:
        last_line = inspect.getsourcelines(function)[0][-1]
    except (OSError, TypeError):
        return []
    found = re.fullmatch(r"\s*return\W+(\w+(?:, *\w+)+)\)?\s*", last_line.partition("#")[0])
    return re.findall(r"\w+", found[1]) if found else []


def _mentions(function: object) -> set[str]:
    """The names and the libraries that a function uses, and that its helpers in its file use."""
    found: set[str] = set()
    function = _undecorated(inspect.unwrap(function)) if callable(function) else function
    namespace = getattr(function, "__globals__", {})
    waiting = [getattr(function, "__code__", None)]
    while waiting:
        if not isinstance(code := waiting.pop(), CodeType):
            continue
        waiting += code.co_consts
        for name in set(code.co_names) - found:
            used = namespace.get(name)
            found |= {name, _library_of(used)}
            if inspect.isfunction(used) and used.__globals__ is namespace:
                waiting.append(used.__code__)
    return found | {_library_of(function)}


def _library_of(value: object) -> str:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(module).partition(".")[0]
