"""What libraries do on purpose when they pool a text's tokens."""

import math
from collections.abc import Callable
from operator import add
from typing import NamedTuple

from vsem_ref.catalogue.shared.conventions import EPSILON
from vsem_ref.formulas.vectors import Matrix, Vector, scale
from vsem_ref.oracle.definition import Choice, Fault, Guard, Option

# Changes an item's tokens into the rows whose mean is its vector.
Pooling = Callable[[Matrix], Matrix]


class Normalising(NamedTuple):
    tokens: bool = False
    result: bool = False


def _over_the_root(tokens: Matrix) -> Matrix:
    return [scale(v, math.sqrt(len(tokens))) for v in tokens]


def _by_position(tokens: Matrix) -> Matrix:
    mean_position = (len(tokens) + 1) / 2
    return [scale(v, position / mean_position) for position, v in enumerate(tokens, 1)]


def _largest(tokens: Matrix) -> Matrix:
    largest: Vector = [max(column) for column in zip(*tokens)]
    return [largest]


POOLING = Choice[Pooling](
    "pooling",
    {
        "mean": Option("the mean of the tokens", list),
        "root": Option("their sum over √n: sentence-transformers' mean_sqrt_len", _over_the_root),
        "weighted": Option("weights of 1, 2, 3… by position, as in SGPT", _by_position),
        "max": Option("no mean, but the largest number in each dimension", _largest),
        "first": Option("no mean, but the first token, as with BERT's [CLS]", lambda t: t[:1]),
        "last": Option("no mean, but the last token, as with a decoder", lambda t: t[-1:]),
    },
)
NORMALISE = Choice(
    "normalise",
    {
        "none": Option("nothing is scaled", Normalising()),
        "result": Option(
            "the mean is scaled to length 1, as by sentence-transformers' Normalize",
            Normalising(result=True),
        ),
        "tokens": Option(
            "each token is scaled to length 1 first, as in gensim", Normalising(tokens=True)
        ),
        "both": Option(
            "each token is scaled to length 1, and so is the mean", Normalising(True, True)
        ),
    },
)
GUARD = Guard[Callable[[float, float], float]](
    "guard",
    {
        "none": Option("the count of the tokens", lambda epsilon, count: count),
        "floor": Option("max(count, ε), as in sentence-transformers", max),
        "add": Option("count + ε", add),
    },
    Fault(
        "large-guard",
        "A constant that is added to the count shrinks the mean of a short text.",
        "Clamp the count from below instead: max(count, 1e-9).",
    ),
    known=[{"guard": "floor", "epsilon": 1e-9}],
)
CONVENTIONS = [POOLING, NORMALISE, GUARD, EPSILON]
