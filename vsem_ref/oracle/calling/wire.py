"""Reading a reply of the protocol."""

import math
from collections.abc import Mapping

from vsem_ref.oracle.definition import Case, Loss, NoResult, Trial
from vsem_ref.oracle.definition.values import parts

Reply = Mapping[str, object]
NON_FINITE = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
DEEPEST = 16  # levels of nesting; no result has more than 3
LONGEST_MESSAGE = 500  # characters of an error that are kept


def trial_of(case: Case, reply: Reply | NoResult) -> Trial:
    if isinstance(reply, NoResult):
        return Trial(case, reply)
    return Trial(case, answer_in(reply), [str(name) for name in parts(reply.get("changed"))])


def answer_in(reply: Reply) -> object:
    """The result, with its non-finite numbers restored, or a NoResult."""
    try:
        for kind in Loss.UNSUPPORTED, Loss.ERROR:
            said = reply.get(kind)
            # Some languages write every field of a reply, and leave the unused ones empty.
            is_unused = said in (None, False) or (said == "" and "result" in reply)
            if not is_unused:
                return NoResult(kind, str(said)[:LONGEST_MESSAGE])
        if "result" not in reply:
            return NoResult(Loss.ERROR, "the reply has no result, error or unsupported")
        return _decoded(reply["result"])
    except RecursionError:
        return NoResult(Loss.ERROR, f"the reply is nested more than {DEEPEST} deep")


def _decoded(value: object, depth: int = 0) -> object:
    if depth > DEEPEST:
        raise RecursionError
    if isinstance(value, list):
        return [x if type(x) is float else _decoded(x, depth + 1) for x in value]
    if isinstance(value, dict):
        return {k: x if type(x) is float else _decoded(x, depth + 1) for k, x in value.items()}
    if isinstance(value, str):
        return NON_FINITE.get(value, value)
    if isinstance(value, int) and abs(value) > 1e308:  # No float could be compared with it.
        return math.inf if value > 0 else -math.inf
    return value
