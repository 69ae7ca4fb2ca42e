"""Answering requests with functions."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, BinaryIO

from .errors import described
from .values import fields_of


def plain(value: Any) -> Any:
    """A result as JSON holds it: from NumPy values, any sequence or mapping, and any number."""
    if isinstance(value, float):
        if math.isfinite(value):
            return float(value)
        return json.dumps(value)  # NaN, Infinity or -Infinity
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


def answer(function: Callable[..., object], args: Mapping[str, object]) -> dict[str, object]:
    """The reply of a function that takes an op's own arguments, without its id."""

    def result() -> object:
        returned = function(**args)
        return plain(fields_of(returned) or returned)

    return reply_from(result)


def reply_from(result: Callable[[], object]) -> dict[str, object]:
    try:
        return {"result": result()}
    except NotImplementedError as error:
        return {"unsupported": str(error) or "not implemented"}
    except Exception as error:
        return {"error": described(error)}


def respond(
    functions: Mapping[str, Callable[..., object]], op: str, args: Mapping[str, object]
) -> dict[str, object]:
    """The reply to a request. The op `call …` is a call that vsem has worked out, for `Code`."""
    if op.startswith("call ") and "call" in functions:
        return reply_from(lambda: functions["call"](**args))
    if op in functions:
        return answer(functions[op], args)
    return {"unsupported": f"there is no op {op!r}"}


def serve(
    hello: Mapping[str, object],
    functions: Mapping[str, Callable[..., object]],
    requests: BinaryIO,
    replies: BinaryIO,
) -> None:
    for line in filter(bytes.strip, requests):
        request = {}
        try:
            request = dict(json.loads(line))
            if request["op"] == "hello":
                reply: dict[str, object] = {"result": hello}
            else:
                reply = respond(functions, str(request["op"]), request.get("args", {}))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            reply = {"error": f"a request is a JSON object with id, op and args ({error})"}
        # A convention may be declared as anything, such as a NumPy type. vsem says what is right.
        text = json.dumps({"id": request.get("id"), **reply}, default=repr)
        replies.write(text.encode() + b"\n")
        replies.flush()
