"""The error that a right loss may have."""

import math
from collections.abc import Callable
from functools import partial

from vsem_ref.catalogue.shared.conventions import Log
from vsem_ref.catalogue.word2vec import scores
from vsem_ref.catalogue.word2vec.conventions import averaging_negatives
from vsem_ref.catalogue.word2vec.loss.model import Sample, Steps, looked_up, samples, term
from vsem_ref.formulas.sgns import sigmoid
from vsem_ref.formulas.vectors import Matrix, Vector
from vsem_ref.oracle.definition import FLOAT64, Expected, Mismatch, Property, Tolerance
from vsem_ref.oracle.definition.values import number

IN_A_SIGMOID = 4  # roundings: an exponential, a sum, a quotient, and 1 − σ
LEAST_USUAL_CHANCE = sigmoid(-scores.LARGE)
LOST_IN_ONE = 1e-17  # 1 − σ is 0 before it is as small as this.
SOFTPLUS_LIMIT = 20  # Above this, PyTorch's softplus(x) is x, which is short by e⁻ˣ.


def model(
    steps: Steps,
    formula: Callable[[Vector, Vector, Matrix], float],
    target: Vector,
    positive: Vector,
    negatives: Matrix,
) -> Expected:
    value = formula(target, positive, negatives)
    found = samples(steps, target, positive, negatives)
    in_terms = sum(s.weight * _of_term(steps, s, target) for s in found)
    size = sum(s.weight * abs(term(steps, s.is_negative, s.margin)) for s in found)
    slack = abs(steps.factor) * in_terms + (len(found) + 4) * max(size, abs(value))
    if not negatives and steps.reduction is averaging_negatives:  # The mean of nothing may be NaN.
        return Expected(value, slack, holds=_or_nan(value, slack), refusable=True)
    return Expected(value, slack, terms=len(found))


def _of_term(steps: Steps, sample: Sample, target: Vector) -> float:
    margin = sample.margin
    of_score = scores.rounding(sample.vector, target) + steps.sigmoid.roundings
    error = scores.passed_on(partial(term, steps, sample.is_negative), margin, of_score)
    error += 2 * abs(margin)  # max(x, 0) − x · label cancels.
    if margin < -SOFTPLUS_LIMIT:
        error += math.exp(margin) / FLOAT64.unit
    return error + _from_its_chance(steps, sample)


def _from_its_chance(steps: Steps, sample: Sample) -> float:
    """What the logarithm makes of the roundings in σ.

    At usual scores it is sound to take σ from tanh, or to subtract it from 1, which rounds it as a
    number near 1. At large scores it must keep its digits, unless a guard gives them up anyway.
    """
    x = looked_up(steps, sample.is_negative, sample.margin)
    chance = 1.0 if x is None else sigmoid(x)
    may_cancel = sample.is_negative and (steps.cancels or steps.complements or steps.log)
    if not steps.log:
        return IN_A_SIGMOID / max(chance, LOST_IN_ONE if may_cancel else LEAST_USUAL_CHANCE)
    error = IN_A_SIGMOID * (1 if may_cancel else min(1, chance / LEAST_USUAL_CHANCE))
    return IN_A_SIGMOID + scores.passed_on(partial(_from_0, steps.log), chance, error)


def _from_0(log: Log, chance: float) -> float:
    return log(max(chance, 0))


def _or_nan(value: float, slack: float) -> Property:
    def allowed(tolerance: Tolerance) -> float:
        return tolerance.allows(slack, max(1, abs(value)))

    def verify(answer: object, tolerance: Tolerance) -> None:
        is_nan = answer is None or answer != answer
        if not is_nan and abs(number(answer) - value) > allowed(tolerance):
            raise Mismatch(f"expected {value} or NaN, got {answer}")

    def bounds(tolerance: Tolerance) -> dict[str, object]:
        error = allowed(tolerance)
        return {"rule": "range", "least": value - error, "most": value + error, "or_nan": True}

    return Property(verify, bounds)
