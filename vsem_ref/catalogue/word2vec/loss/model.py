"""The loss as code may compute it.

A sample's margin is its score if it is the positive, and minus its score if it is a negative. So
every term is −ln σ(margin).
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vsem_ref.catalogue.shared.arithmetic import fails_unless
from vsem_ref.catalogue.shared.conventions import Log
from vsem_ref.catalogue.word2vec import sigmoids
from vsem_ref.catalogue.word2vec.conventions import OBJECTIVE, REDUCTION, Reduction, summing
from vsem_ref.catalogue.word2vec.loss import conventions
from vsem_ref.formulas.sgns import sigmoid, surprise
from vsem_ref.formulas.vectors import Matrix, Vector, dot
from vsem_ref.oracle.definition import Conventions, Record


class Sample(NamedTuple):
    vector: Vector
    is_negative: bool
    margin: float
    weight: float


@dataclass(frozen=True)
class Steps(Record):
    # What the conventions choose.
    factor: float = 1.0  # for the sign, and for the base of the logarithm
    reduction: Reduction = summing
    sigmoid: sigmoids.Sigmoid = sigmoids.EXACT
    complements: bool = False  # A negative's chance is 1 − σ(score).
    log: Log | None = None  # a guarded or tabulated logarithm of σ
    # What only a fault changes.
    score: Callable[[Vector, Vector], float] = dot
    surprise: Callable[[float], float] = surprise
    total: Callable[[float, Vector], float] = lambda positive, rest: positive + math.fsum(rest)
    survives: Callable[[Sequence[Sample]], bool] = lambda samples: True
    cancels: bool = False  # 1 − σ(score) is taken even where that leaves no digits.


def steps(chosen: Conventions) -> Steps:
    return Steps(
        factor=OBJECTIVE.of(chosen) * conventions.BASE.of(chosen)(math.e),
        reduction=REDUCTION.of(chosen),
        sigmoid=sigmoids.chosen_by(chosen),
        complements=conventions.NEGATIVE.of(chosen) and sigmoids.is_a_table(chosen),
        log=conventions.log_of_chance(chosen),
    )


def variant(steps: Steps, target: Vector, positive: Vector, negatives: Matrix) -> float:
    found = samples(steps, target, positive, negatives)
    fails_unless(steps.survives(found))
    first, *rest = (s.weight * term(steps, s.is_negative, s.margin) for s in found)
    return steps.factor * steps.total(first, rest)


def samples(steps: Steps, target: Vector, positive: Vector, negatives: Matrix) -> list[Sample]:
    of_positive, of_negative = steps.reduction(len(negatives))
    return [
        Sample(positive, False, steps.score(positive, target), of_positive),
        *(Sample(c, True, -steps.score(c, target), of_negative) for c in negatives),
    ]


def term(steps: Steps, is_negative: bool, margin: float) -> float:
    x = looked_up(steps, is_negative, margin)
    if x is None:
        return 0.0
    if steps.log:
        return -steps.log(sigmoid(x))
    return -margin if x == -math.inf else steps.surprise(x)


def looked_up(steps: Steps, is_negative: bool, margin: float) -> float | None:
    """The number whose exact σ is taken for the chance of the sample's label."""
    if not (is_negative and steps.complements):
        return steps.sigmoid.lookup(margin)
    score = steps.sigmoid.lookup(-margin)
    return None if score is None else -score  # 1 − σ(x) is σ(−x).
