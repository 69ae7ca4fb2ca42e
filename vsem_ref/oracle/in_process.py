"""Checking Python functions without starting a command, for `assert_conforms`."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from vsem_ref.adapters import host
from vsem_ref.oracle import ops, reports
from vsem_ref.oracle.judge import Ask
from vsem_ref.oracle.op import Args, Op
from vsem_ref.oracle.results import Report
from vsem_ref.oracle.run import check
from vsem_ref.oracle.wire import answer_in

Functions = Mapping[str, Callable[..., Any]]


def caller(functions: Functions) -> Ask:
    def ask(op: Op, args: Args) -> Any:
        copy = json.loads(json.dumps(args))  # The function may change what it is given.
        return answer_in(host.answer(functions[op.name], copy))

    return ask


def report(functions: Functions, conventions: Mapping[str, Any], seed: int = 0) -> Report:
    if not functions:
        raise ValueError("name at least one op, as in assert_conforms(cosine=my_cosine)")
    if strays := conventions.keys() - functions.keys():
        raise ValueError(f"conventions must map each op to its own, but has {sorted(strays)}")
    declared = {
        name: ops.find(name).checked(conventions.get(name, {}), "conventions") for name in functions
    }
    name = ", ".join(getattr(f, "__name__", op) for op, f in functions.items())
    return Report(name, check(caller(functions), declared, {}, seed=seed), in_process=True)


def failure(functions: Functions, conventions: Mapping[str, Any], seed: int) -> str:
    """The text of the report, unless everything conforms."""
    found = report(functions, conventions, seed)
    return reports.text(found) if found.status else ""
