"""Python functions as a subject, without starting a command."""

import json
from collections.abc import Callable, Mapping

from vsem_ref.adapters import host
from vsem_ref.oracle.calling.wire import trial_of
from vsem_ref.oracle.definition import Case, Trial


class Functions:
    def __init__(self, by_op: Mapping[str, Callable[..., object]]) -> None:
        self.by_op = by_op

    def ask(self, op: str, case: Case) -> Trial:
        copy = json.loads(json.dumps(case.args))  # The function may change what it is given.
        return trial_of(case, host.answer(self.by_op[op], copy))

    def restart(self) -> bool:
        return False
