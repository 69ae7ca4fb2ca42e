"""The mistakes that several ops of this family can have."""

from collections.abc import Callable, Sequence
from functools import partial

from vsem_ref.catalogue.shared.arithmetic import fails_unless
from vsem_ref.catalogue.shared.faults import changed, cut
from vsem_ref.formulas.vectors import Vector, dot
from vsem_ref.oracle.definition import AnyFault, Fault

ALL_BUT_FIRST, ALL_BUT_LAST, ONLY_LAST = slice(1, None), slice(-1), slice(-1, None)


def _needed(negatives: Sequence[object]) -> Sequence[object]:
    fails_unless(negatives)
    return negatives


DROPPED_NEGATIVE: AnyFault = Fault(
    "dropped-negative",
    "Some negatives are left out: the first, the last, or all past a limit.",
    "Go through all of them.",
    *(
        changed("negatives", partial(cut, kept))
        for kept in [ALL_BUT_FIRST, ALL_BUT_LAST, ONLY_LAST, *map(slice, (0, 1, 5, 10, 20))]
    ),
)
NO_NEGATIVES_FAILS: AnyFault = Fault(
    "no-negatives-fails",
    "An empty list of negatives causes an error or NaN.",
    "Then only the positive counts.",
    changed("negatives", _needed),
)
REPEATED_NEGATIVE: AnyFault = Fault(
    "repeated-negative-once",
    "A negative that is drawn twice counts once.",
    "Count each draw.",
)
SIGMOID_OVERFLOW: AnyFault = Fault(
    "sigmoid-overflow",
    "For a large score the exponential overflows.",
    "Compute σ from exp(−|x|).",
)
SQUARED_ERROR: AnyFault = Fault(
    "squared-error-gradient",
    "The error is multiplied by σ′, as for a squared loss.",
    "For cross-entropy it is σ − label alone.",
)
MISSING_SIGMOID: AnyFault = Fault(
    "missing-sigmoid",
    "The raw score, or a hard decision, stands in for the probability.",
    "Use σ(score).",
)
DROPPED_ELEMENT: AnyFault = Fault(
    "dropped-element",
    "The dot product misses the first or the last element.",
    "Run from index 0 to n − 1.",
)
SHORT_DOTS: list[Callable[[Vector, Vector], float]] = [
    lambda c, w: dot(c[:-1], w[:-1]),
    lambda c, w: dot(c[1:], w[1:]),
]
MATRICES_SWAPPED: AnyFault = Fault(
    "matrices-swapped",
    "The two matrices are returned in each other's place.",
    "`inputs` holds the targets, and `outputs` the contexts.",
)
