"""Reading a reply of the protocol."""

import math
from typing import Any

from vsem_ref.oracle.theory import NoResult

NON_FINITE = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
DEEPEST = 16  # levels of nesting; no result has more than 3


def answer_in(reply: dict[str, Any]) -> Any:
    """The result, with its non-finite numbers restored, or a NoResult."""
    try:
        for kind in "unsupported", "error":
            if reply.get(kind) not in (None, False) and not (
                reply[kind] == "" and "result" in reply
            ):
                return NoResult(kind, str(reply[kind])[:500])
        if "result" not in reply:
            return NoResult("error", "the reply has no result, error or unsupported")
        return decoded(reply["result"])
    except RecursionError:
        return NoResult("error", f"the reply is nested more than {DEEPEST} deep")


def decoded(value: Any, depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise RecursionError
    if isinstance(value, list):
        return [x if type(x) is float else decoded(x, depth + 1) for x in value]
    if isinstance(value, dict):
        return {k: x if type(x) is float else decoded(x, depth + 1) for k, x in value.items()}
    if isinstance(value, str):
        return NON_FINITE.get(value, value)
    if isinstance(value, int) and abs(value) > 1e308:
        return math.inf if value > 0 else -math.inf
    return value
