"""The error that a right step may have: for each row, in roundings, that of its worst number."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from vsem_ref.catalogue.word2vec import scores
from vsem_ref.catalogue.word2vec.step.conventions import Order
from vsem_ref.catalogue.word2vec.step.formula import (
    Outcome,
    Steps,
    Task,
    Update,
    Visit,
    error_of,
    share_of_a_word,
)
from vsem_ref.formulas.vectors import Matrix, Vector

IN_A_PRODUCT = 4  # roundings in rate × error × number, with those of storing the factors
IN_AN_ERROR = 4  # and in σ − label, each as of a number near 1


def bound(steps: Steps, task: Task, outcome: Outcome) -> dict[str, list[float]]:
    drift = _Drift(steps, task, outcome)
    for update in outcome.updates:
        drift.follow(update)
    return {
        "inputs": _with_storing(task.inputs, drift.of_inputs),
        "outputs": _with_storing(task.outputs, drift.of_outputs),
    }


class _Drift:
    """The errors of the rows that move. Those of one update pass into the scores of the next."""

    def __init__(self, steps: Steps, task: Task, outcome: Outcome) -> None:
        self.steps, self.task = steps, task
        self.of_inputs: dict[int, float] = defaultdict(float)
        self.of_outputs: dict[int, float] = defaultdict(float)
        self.sizes = {  # of the context's rows
            row: max(_top(task.inputs[row]), _top(outcome.inputs[row])) for row in set(task.context)
        }

    def follow(self, update: Update) -> None:
        of_hidden, size = self._of_hidden(), _top(update.hidden)
        of_gradient = 0.0
        for visit in update.visits:
            row, error = visit.sample.row, abs(visit.error)
            of_read = 0 if self.steps.order is Order.SIMULTANEOUS else self.of_outputs[row]
            of_error = self._of_error(visit, update.hidden, of_read, of_hidden)
            of_move = of_error * size + error * (of_hidden + IN_A_PRODUCT * size)
            self.of_outputs[row] += abs(visit.rate) * of_move + 2 * _top(visit.written)
            in_the_sum = len(update.visits) + IN_A_PRODUCT
            of_gradient += (of_error + error * in_the_sum) * _top(visit.read) + error * of_read
        for row in self.task.context:
            # Code may add each sample's part of the gradient to the row by itself.
            in_adding = (len(update.visits) + 1) * self.sizes[row]
            self.of_inputs[row] += abs(update.rate) * of_gradient + in_adding

    def _of_hidden(self) -> float:
        context = self.task.context
        in_the_mean = len(context) + 2
        errors = (self.of_inputs[row] + in_the_mean * self.sizes[row] for row in context)
        return share_of_a_word(self.steps, self.task) * sum(errors)

    def _of_error(self, visit: Visit, hidden: Vector, of_read: float, of_hidden: float) -> float:
        of_score = scores.rounding(visit.read, hidden) + self.steps.sigmoid.roundings
        of_score += of_hidden * sum(map(abs, visit.read))
        if of_read:
            of_score += of_read * sum(map(abs, hidden))
        error = partial(error_of, self.steps, visit.sample)
        return IN_AN_ERROR * visit.sample.weight + scores.passed_on(error, visit.score, of_score)


def _with_storing(matrix: Matrix, drift: Mapping[int, float]) -> list[float]:
    """Even a row that does not move is rounded on its way in and out."""
    slack = [2 * max(map(abs, row)) for row in matrix]
    for row, error in drift.items():
        slack[row] += error
    return slack


def _top(v: Vector) -> float:
    return max(map(abs, v))
