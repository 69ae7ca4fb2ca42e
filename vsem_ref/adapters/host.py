"""Serves a Python file's functions over the protocol: `python host.py FILE.py OP...`.

It may run under the user's own interpreter, so it imports nothing from vsem_ref.
"""

from __future__ import annotations

import functools
import importlib.util
import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, BinaryIO


def plain(value: Any) -> Any:
    """A result as JSON holds it: from NumPy values, any sequence or mapping, and any number."""
    if isinstance(value, float):
        if math.isfinite(value):
            return float(value)
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value is None or isinstance(value, (str, int)):
        return value
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "tolist") and type(listed := value.tolist()) is not type(value):
        return plain(listed)
    if isinstance(value, Mapping):
        return {str(key): plain(part) for key, part in value.items()}
    if isinstance(value, Iterable):
        return [x if type(x) is float and x - x == 0 else plain(x) for x in value]
    return plain(float(value))


def answer(function: Callable[..., Any], args: dict[str, Any]) -> dict[str, Any]:
    """The reply to one request, without its id."""
    try:
        result = function(**args)
        if hasattr(result, "_asdict"):
            result = result._asdict()
        elif hasattr(result, "__dataclass_fields__"):
            result = {name: getattr(result, name) for name in result.__dataclass_fields__}
        return {"result": plain(result)}
    except NotImplementedError as error:
        return {"unsupported": str(error) or "not implemented"}
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def serve(
    hello: dict[str, Any],
    functions: Mapping[str, Callable[..., Any]],
    requests: BinaryIO,
    replies: BinaryIO,
) -> None:
    for line in filter(bytes.strip, requests):
        request: Any = {}
        try:
            request = dict(json.loads(line))
            if request["op"] == "hello":
                reply: dict[str, Any] = {"result": hello}
            elif request["op"] in functions:
                reply = answer(functions[request["op"]], request["args"])
            else:
                reply = {"unsupported": f"there is no op {request['op']!r}"}
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            reply = {"error": f"a request is a JSON object with id, op and args ({error})"}
        replies.write(json.dumps({"id": request.get("id"), **reply}).encode() + b"\n")
        replies.flush()


def main(path: str, ops: list[str]) -> None:
    # The protocol moves to private descriptors, so that the file may print and cannot read it.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    folder, file = os.path.split(os.path.abspath(path))
    sys.path[:1], sys.argv = [folder, os.getcwd()], [path]
    name = os.path.splitext(file)[0]
    name += "_checked" * (name in sys.modules)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        import traceback

        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == spec.origin]
        place = f", line {frames[-1].lineno}" if frames else ""
        sys.exit(f"{file}{place}: {type(error).__name__}: {error}")

    def is_own(function: Any) -> bool:
        return getattr(function, "__module__", None) == name or isinstance(
            function, functools.partial
        )

    found, listed = vars(module), getattr(module, "__all__", ())
    functions = {op: found[op] for op in ops if op in found and (op in listed or is_own(found[op]))}
    declared = found.get("CONVENTIONS", {})
    if not isinstance(declared, dict) or not declared.keys() <= set(ops):
        sys.exit('CONVENTIONS must map ops to their conventions: {"svd": {"precision": "float32"}}')
    hello = {"name": found.get("NAME", file), "ops": {op: declared.get(op, {}) for op in functions}}
    serve(hello, functions, requests, replies)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
