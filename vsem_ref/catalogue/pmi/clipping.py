"""The mistakes that people make in turning PMI into PPMI."""

import math
from functools import partial
from itertools import product

from vsem_ref.catalogue.pmi.model import Given, Steps, positive
from vsem_ref.catalogue.shared.arithmetic import same
from vsem_ref.formulas.pmi import logarithm, ratio
from vsem_ref.formulas.vectors import Matrix, transpose
from vsem_ref.oracle.definition import Args, Fault, Variant
from vsem_ref.oracle.definition.values import is_number, listed

THRESHOLDS = 1, 0.5, 0.1, 0.01, 1e-3, 1e-4, 1e-6
OVERWRITING = 1e-9  # Results that are summed again lose digits which no bound on PMI allows for.


def _above(threshold: float, x: float) -> float:
    return x if x > threshold else 0.0


def _in_place(old_total: bool, by_row: bool, steps: Steps, counts: Matrix, given: Given) -> Matrix:
    """PPMI written over the counts, row by row or cell by cell, with sums from what is there."""
    rows, columns, total = [list(row) for row in counts], transpose(counts), sum(map(sum, counts))
    powers = [sum(column) ** given.alpha for column in columns]
    for i, row in enumerate(rows):
        word, contexts = sum(row), list(powers)
        for j, count in enumerate(counts[i]):
            if not count:
                continue
            if not by_row:
                word, contexts = sum(row), powers
            divisor = total if old_total and given.alpha == 1 else sum(contexts)
            x = logarithm(ratio(count, word, contexts[j] / divisor), steps.base)
            row[j] = columns[j][i] = positive(x)
            powers[j] = sum(columns[j]) ** given.alpha
    return rows


def _with_empty_lines_cleared(args: Args, answer: object) -> object:
    """The answer, with 0 for each positive number in a row or a column without counts."""
    counts = args["counts"]
    has_counts = list(map(any, zip(*counts)))
    cleared = [list(listed(row, len(has_counts))) for row in listed(answer, len(counts))]
    for row, original in zip(cleared, counts):
        for j, x in enumerate(row):
            if not (any(original) and has_counts[j]) and is_number(x) and x > 0:
                row[j] = 0.0
    return cleared


NOT_CLIPPED = Fault(
    "not-clipped",
    "Negative values are kept.",
    "Take max(PMI, 0). If they are meant to be kept, check it as the op pmi.",
    Steps(clip=same, unseen=0.0),
    Steps(clip=same, in_empty=-math.inf),
    Steps(clip=same, in_empty=math.nan),
)
ABSOLUTE_VALUE = Fault(
    "absolute-value",
    "Negative values are made positive.",
    "Replace them with 0.",
    Steps(clip=abs, unseen=0.0),
    Steps(clip=abs),
)
WRONG_POINT = Fault(
    "clipped-at-the-wrong-point",
    "Values are cut off at a threshold other than 0, or on the wrong side.",
    "Take max(PMI, 0).",
    *(Steps(clip=partial(_above, threshold)) for threshold in THRESHOLDS),
    Steps(clip=partial(min, 0.0), unseen=0.0),
    Steps(clip=partial(max, 1.0), in_empty=1.0),
)
COUNTS_OVERWRITTEN = Fault(
    "counts-overwritten",
    "Results are written over the counts while the sums are still being taken from them.",
    "Take all the sums first, or write to a new table.",
    *(
        Variant(Steps(table=partial(_in_place, *way)), margin=OVERWRITING)
        for way in product((False, True), (True, False))
    ),
)
AT_ZERO_COUNTS = [
    Fault(
        "empty-row-nan",
        "An empty row or column gives 0/0, and so NaN or an error.",
        "Give 0 for every zero count before dividing.",
        Steps(in_empty=math.nan),
    ),
    Fault(
        "empty-row-positive",
        "An empty row or column gets positive values, as it does when a guard divides a guard.",
        "Give 0 for every zero count before dividing.",
        Variant(undo=_with_empty_lines_cleared),
    ),
    Fault(
        "zero-count-fails",
        "A zero count gives NaN, −Infinity or an error.",
        "Give 0 for it before taking the logarithm.",
        Steps(unseen=math.nan, in_empty=math.nan),
        Steps(unseen=-math.inf, in_empty=-math.inf),
    ),
]
