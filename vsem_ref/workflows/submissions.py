"""What is particular to a class of submissions: none can excuse itself, or stop the others."""

from collections.abc import Iterable

from vsem_ref.oracle.calling.subject import Subject
from vsem_ref.oracle.definition import Case, Loss, Trial
from vsem_ref.oracle.judging.results import Report, Result
from vsem_ref.workflows.check import Plan


class Submission:
    """Notes whether the code itself declines a case. The oracle may leave one out too."""

    def __init__(self, host: Subject) -> None:
        self.host, self._declined = host, set[str]()

    def ask(self, op: str, case: Case) -> Trial:
        trial = self.host.ask(op, case)
        if trial.loss is Loss.UNSUPPORTED:
            self._declined.add(op)
        return trial

    def restart(self) -> bool:
        return self.host.restart()

    def object_to_declines(self, results: Iterable[Result]) -> None:
        for result in results:
            if result.unsupported and self._declined:
                count = f"{result.unsupported:,} of the cases"
                result.doubts.append(f"It declines {count}, and a submission must answer them all.")


def unchecked(target: str, why: str, plan: Plan) -> Report:
    ops = plan.ops or list(plan.config.ops)
    return Report(target, [Result(op, problems=[why]) for op in ops], error=why)
