"""Python functions as a subject, without starting a command."""

import json
from collections.abc import Callable, Mapping

from vsem_ref.adapters import host
from vsem_ref.oracle.calling.wire import trial_of
from vsem_ref.oracle.definition import Case, Loss, NoResult, Trial


class Functions:
    def __init__(self, by_op: Mapping[str, Callable[..., object]]) -> None:
        self.by_op = by_op

    def ask(self, op: str, case: Case) -> Trial:
        copy = json.loads(json.dumps(case.args))  # The function may change what it is given.
        try:
            reply = host.respond(self.by_op, op, copy)
        except SystemExit as error:  # It must not end the tests that check it.
            return Trial(case, NoResult(Loss.CRASH, f"It called sys.exit({error.code!r})."))
        return trial_of(case, reply)

    def restart(self) -> bool:
        return False
