"""A theory of an implementation (its conventions, and perhaps a fault), tested on its answers."""

import math
from typing import Any, NamedTuple

from vsem_ref.oracle.compare import (
    Expected,
    Mismatch,
    Tolerance,
    Undefined,
    compare,
    kind,
    leaves,
    rows,
)
from vsem_ref.oracle.op import Case, Conventions, Fault, Op, Steps

# What a faulty formula may raise, and what undoing a fault may raise on an answer without it.
BREAKDOWNS = (ArithmeticError, ValueError, LookupError, TypeError, AttributeError)


class NoResult(NamedTuple):
    kind: str  # "error", "unsupported", "crash" or "hang"
    message: str


class Trial(NamedTuple):
    case: Case
    answer: Any  # a result, or NoResult
    size: int  # about the length of the arguments as JSON


class Theory:
    def __init__(
        self,
        op: Op,
        conventions: Conventions,
        fault: Fault | None = None,
        variant: Steps | None = None,
    ) -> None:
        self.op, self.conventions, self.fault, self.variant = op, conventions, fault, variant
        self.steps = steps = {**op.steps(conventions), **(variant or {})}
        self.before, self.undo = steps.pop("before", None), steps.pop("undo", None)
        unit, share, _ = Tolerance.of(conventions["precision"])
        self.tolerance = Tolerance(steps.pop("unit", unit), share, steps.pop("margin", 0.0))

    def but(self, **changes: Any) -> "Theory":
        return Theory(self.op, self.conventions | changes, self.fault, self.variant)

    def expect(self, case: Case) -> Expected | None:
        """What the theory predicts; None if its formula breaks down on this input."""
        try:
            args = self.before(**case.args) if self.before else case.args
            return self.op.model(**args, **self.steps)
        except BREAKDOWNS:
            return None

    def objection(self, trial: Trial) -> Mismatch | None:
        """Why the theory does not give this answer, if it does not."""
        return self.object_to(trial, self.expect(trial.case))

    def is_refuted_by(self, trial: Trial) -> bool:
        unsupported = isinstance(trial.answer, NoResult) and trial.answer.kind == "unsupported"
        return not unsupported and bool(self.objection(trial))

    def object_to(self, trial: Trial, expected: Expected | None) -> Mismatch | None:
        answer = trial.answer
        if isinstance(answer, NoResult) and answer.kind != "error":
            return Mismatch(answer.message)
        if expected is None:  # Under a convention, that makes the input undefined.
            return Mismatch("no breakdown") if self.fault and not broken(answer) else None
        if isinstance(answer, NoResult):
            excused = expected.undefined or expected.refusable
            predicted = self.fault and broken(expected.value)
            return None if excused or predicted else Mismatch(answer.message)
        try:
            if self.undo:
                try:
                    answer = self.undo(trial.case.args, answer)
                except BREAKDOWNS:
                    return Mismatch("nothing to undo")
            compare(expected, answer, self.tolerance)
        except Mismatch as mismatch:
            return None if self.fault and expected.undefined and self.undo else mismatch
        except (OverflowError, ValueError):  # from `fsum`, on products beyond 1e308
            return Mismatch("its numbers are far too large")
        return None


def broken(answer: Any) -> bool:
    """An error, or a result that holds NaN or +∞."""
    if isinstance(answer, NoResult):
        return True
    return any(x is None or x != x or x == math.inf for x in leaves(answer))


def stand_ins(expected: Expected, answer: Any) -> set[str]:
    """What a right answer gave where there is no value. JavaScript's null is kept apart."""
    if isinstance(answer, NoResult):
        return set() if expected.refusable else {"error"}
    return {
        "null" if y is None else str(kind(y))
        for row in rows(expected.value, answer)
        for x, y in zip(row.expected, row.actual)
        if isinstance(x, Undefined)
    }
