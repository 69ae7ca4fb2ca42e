"""The mistakes that people make in the loss."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from vsem_ref.catalogue.shared.arithmetic import EXP_OVERFLOWS, EXP_VANISHES, distinct
from vsem_ref.catalogue.shared.faults import LOST_DIGITS, changed, each_changed
from vsem_ref.catalogue.word2vec import faults
from vsem_ref.catalogue.word2vec.loss.model import Sample, Steps
from vsem_ref.formulas.sgns import sigmoid, surprise
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, dot, scale
from vsem_ref.oracle.definition import Args, Fault, Variant

SIGMOID_IS_ONE = {"float64": 36.737, "float32": 16.635}  # the scores from which it rounds to 1


class Margins(NamedTuple):
    """Those between which naive code gives a finite term."""

    low: float
    high: float = math.inf


def _within(of_positive: Margins, of_negatives: Margins, samples: Sequence[Sample]) -> bool:
    ranges = (of_negatives if sample.is_negative else of_positive for sample in samples)
    return all(low < sample.margin < high for sample, (low, high) in zip(samples, ranges))


def _overflowing() -> list[Steps]:
    """1 / (1 + e⁻ˣ) overflows, a stable σ vanishes, and eˣ / (1 + eˣ) does both."""
    ways = []
    for type_, overflows in EXP_OVERFLOWS.items():
        for low in -overflows, -EXP_VANISHES[type_]:
            ways += [Margins(low), Margins(low, overflows)]
    return [Steps(survives=partial(_within, margins, margins)) for margins in ways]


def _cancelling() -> list[Steps]:
    """The negatives' 1 − σ reaches 0 first. Its exponential and the positive's may overflow too."""
    ways = []
    for type_, overflows in EXP_OVERFLOWS.items():
        low = -SIGMOID_IS_ONE[type_]
        ways.append((Margins(-overflows), Margins(low, overflows)))
        ways.append((Margins(-EXP_VANISHES[type_], overflows), Margins(low)))
        for lowest in -overflows, -EXP_VANISHES[type_], -math.inf:
            ways.append((Margins(lowest), Margins(low)))
    return [Steps(cancels=True, survives=partial(_within, *way)) for way in ways]


def _product_within(margins: Margins, vanishes: float, samples: Sequence[Sample]) -> bool:
    loss = sum(surprise(sample.margin) for sample in samples)
    return loss < vanishes and _within(margins, margins, samples)


def _multiplying() -> list[Steps]:
    """Each σ is stable, or is 0 once its exponential overflows."""
    return [
        Steps(survives=partial(_product_within, Margins(low), vanishes))
        for type_, vanishes in EXP_VANISHES.items()
        for low in (-EXP_OVERFLOWS[type_], -vanishes)
    ]


def _opposite(c: Vector) -> Vector:
    return scale(c, -1)


def _merged(args: Args) -> Args:
    """No negatives are merged into one whose score is 0."""
    columns = zip([0] * len(args["target"]), *args["negatives"])
    return args | {"negatives": [list(map(math.fsum, columns))]}


def _merged_if_any(args: Args) -> Args:
    return _merged(args) if args["negatives"] else args


def _each_once(negatives: Matrix) -> Matrix:
    return distinct(map(tuple, negatives))


FAULTS: list[Fault[Steps]] = [
    Fault(
        "negatives-merged",
        "The negatives' scores are added up before the sigmoid.",
        "Take −ln σ(−c·w) for each, then add.",
        Variant(before=_merged),
        Variant(before=_merged_if_any),
    ),
    Fault(
        "label-sign",
        "A score enters the sigmoid with the wrong sign.",
        "Use σ(c·w) for the positive, and σ(−c·w) for each negative.",
        each_changed("negatives", _opposite),
        changed("positive", _opposite),
        changed("target", _opposite),
    ),
    Fault(
        "negatives-subtracted",
        "The negatives' terms have the opposite sign to the positive's.",
        "The minus in front covers both parts.",
        Steps(total=lambda positive, rest: positive - sum(rest)),
        Steps(total=lambda positive, rest: sum(rest) - positive),
    ),
    faults.DROPPED_NEGATIVE,
    faults.REPEATED_NEGATIVE.made_by(changed("negatives", _each_once)),
    Fault(
        "positive-repeated",
        "The positive's term is added once for each negative.",
        "Add it once, outside the sum.",
        Steps(total=lambda positive, rest: positive * len(rest) + sum(rest)),
    ),
    Fault(
        "positive-left-out",
        "The positive's term is missing.",
        "Add −ln σ(c₊·w).",
        Steps(total=lambda positive, rest: sum(rest)),
    ),
    faults.NO_NEGATIVES_FAILS,
    Fault(
        "missing-logarithm",
        "The sigmoids are added without their logarithms.",
        "Take −ln of each.",
        Steps(surprise=lambda x: -sigmoid(x)),
        Steps(surprise=lambda x: sigmoid(-x)),
    ),
    Fault("cosine-for-dot", "The score is a cosine.", "Use the dot product.", Steps(score=cosine)),
    faults.DROPPED_ELEMENT.made_by(*(Steps(score=score) for score in faults.SHORT_DOTS)),
    Fault(
        "sigmoid-twice",
        "The score goes through a sigmoid, and then into a loss that applies its own.",
        "Pass the raw score to a loss that takes logits.",
        Steps(score=lambda c, w: sigmoid(dot(c, w))),
        Steps(surprise=lambda x: surprise(sigmoid(x))),
    ),
    Fault(
        "sigmoid-overflow",
        "For a large score the exponential overflows, or σ rounds to 0 before its logarithm.",
        "Use −ln σ(x) = max(−x, 0) + log1p(exp(−|x|)).",
        *_overflowing(),
    ),
    Fault(
        "one-minus-sigmoid",
        "1 − σ(x) loses its digits as x grows, and is 0 from x = 37, or 17 in float32.",
        "Take −ln(1 − σ(x)) as max(x, 0) + log1p(exp(−|x|)).",
        *_cancelling(),
    ),
    Fault(
        "product-underflow",
        "The sigmoids are multiplied before the logarithm, and their product rounds to 0.",
        "Add up their logarithms, each as min(x, 0) − log1p(exp(−|x|)).",
        *_multiplying(),
    ),
    *LOST_DIGITS,
]
