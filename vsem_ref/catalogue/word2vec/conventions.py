"""The conventions that a loss and its gradient share."""

from collections.abc import Callable

from vsem_ref.oracle.definition import Choice, Option

# From the number of negatives to the weights of the positive's term, and of each negative's.
Reduction = Callable[[int], tuple[float, float]]


def summing(negatives: int) -> tuple[float, float]:
    return 1, 1


def averaging_negatives(negatives: int) -> tuple[float, float]:
    return 1, 1 / max(negatives, 1)


def averaging_all(negatives: int) -> tuple[float, float]:
    return 1 / (negatives + 1), 1 / (negatives + 1)


REDUCTION = Choice[Reduction](
    "reduction",
    {
        "sum": Option("the terms of the loss are added up", summing),
        "mean-of-negatives": Option(
            "the positive's term plus the mean of the negatives', as in PyTorch Geometric",
            averaging_negatives,
            was=["negatives-averaged"],
        ),
        "mean": Option(
            "the mean of all the terms, as in Dive into Deep Learning",
            averaging_all,
            was=["negatives-averaged"],
        ),
    },
)
OBJECTIVE = Choice(
    "objective",
    {
        "loss": Option("the loss, to be lowered", 1),
        "likelihood": Option(
            "the opposite sign: the log-likelihood, which papers raise",
            -1,
            was=["negated-result"],
        ),
    },
)
