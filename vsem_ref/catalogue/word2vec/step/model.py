"""The two ops' arguments and results, joined to the one formula and its bound."""

from typing import Protocol

from vsem_ref.catalogue.word2vec.conventions import averaging_negatives
from vsem_ref.catalogue.word2vec.step.bound import bound
from vsem_ref.catalogue.word2vec.step.formula import Outcome, Steps, Task, step
from vsem_ref.formulas.sgns import Weights
from vsem_ref.oracle.definition import Args, Expected


class Formula(Protocol):
    def __call__(self, **args: object) -> Weights | Outcome: ...


def task_of(args: Args) -> Task:
    """From the arguments of either op."""
    context = args["context"] if "context" in args else [args["target"]]
    return Task(
        args["inputs"], args["outputs"], context, args["positive"], args["negatives"], args["rate"]
    )


def variant(steps: Steps, **args: object) -> Outcome:
    return step(steps, task_of(args))


def model(steps: Steps, formula: Formula, **args: object) -> Expected:
    task, result = task_of(args), formula(**args)
    # The reference leaves no record of its updates.
    outcome = result if isinstance(result, Outcome) else step(steps, task)
    return Expected(
        {"inputs": result.inputs, "outputs": result.outputs},
        bound(steps, task, outcome),
        refusable=not task.negatives and steps.reduction is averaging_negatives,
    )
