"""How do the wrong values stand to the right ones: a factor, an offset, a power, a small error?"""

import contextlib
import math
from collections.abc import Iterator, Sequence

from vsem_ref.oracle.definition import Mismatch, Trial
from vsem_ref.oracle.definition.cases import spread
from vsem_ref.oracle.definition.values import finite
from vsem_ref.oracle.diagnosis.approximation import Worst, worst_error
from vsem_ref.oracle.diagnosis.evidence import affordable
from vsem_ref.oracle.diagnosis.experiments.bench import Bench
from vsem_ref.oracle.diagnosis.experiments.likeness import CLOSE
from vsem_ref.oracle.judging.compare import Cell, wrong_cells

SAMPLE, FRESH = 60, 12  # failed cases whose numbers are studied, and new ones that must agree
STUDIED = 200_000  # work
FEWEST = 5  # different wrong values. Any two lie on a line.
FEWEST_FOR_A_SIDE = 12  # So many fall on one side by chance once in two thousand times.

Pair = tuple[float, float]  # a right value, and the wrong one in its place


def of_wrong_values(bench: Bench) -> Iterator[str]:
    trials = spread(affordable(bench.failed, STUDIED), SAMPLE) + bench.fresh_failures(FRESH)
    cells = [cell for trial in trials for cell in _wrong_cells(bench, trial)]
    both = (finite([cell.expected, cell.actual]) for cell in cells)
    pairs = [(pair[0], pair[1]) for pair in both if len(pair) == 2]
    if cells and all(cell.actual is None or cell.actual != cell.actual for cell in cells):
        yield "The wrong values are all NaN."
    elif len(pairs) == len(cells):
        yield from filter(None, [of_pairs(pairs)])
    places = {_place(cell) for cell in cells}
    if len(cells) >= FEWEST and places in ({"first"}, {"last"}):
        yield f"Only the {places.pop()} value of a row is wrong."


def of_pairs(pairs: Sequence[Pair]) -> str:
    """What holds of them all, if they are enough to tell."""
    return (_relation(pairs) or _side(pairs)) if len(set(pairs)) >= FEWEST else ""


def within_a_precision(bench: Bench) -> Worst | None:
    """The worst error, if all are small, on fresh input too."""
    worst = worst_error(bench.baseline, bench.failed)
    if worst and bench.baseline.under({"precision": worst.enough}).failures(
        bench.fresh_failures(FRESH)
    ):
        return None
    return worst


def _wrong_cells(bench: Bench, trial: Trial) -> list[Cell]:
    expected = bench.baseline.expected(trial)
    with contextlib.suppress(Mismatch):
        if not (trial.loss or expected.holds or expected.undefined):
            return list(wrong_cells(expected, trial.answer, bench.baseline.tolerance))
    return []


def _relation(pairs: Sequence[Pair]) -> str:
    """The simplest formula that turns each right value into its wrong one."""
    if len({wrong for _, wrong in pairs}) == 1:
        return f"The wrong values are all {pairs[0][1]:.6g}."
    # An error within CLOSE would fit the factor 1, and nearly any other formula.
    if all(math.isclose(x, y, rel_tol=10 * CLOSE, abs_tol=CLOSE) for x, y in pairs):
        return ""
    (x0, y0), (x1, y1) = min(pairs), max(pairs)
    x, y = max(pairs, key=lambda pair: abs(pair[0]))
    if x and _all_fit(pairs, y / x, 0):
        if 0 < y / x < 1:
            return f"Each wrong value is the right one divided by {x / y:.4g}."
        return f"Each wrong value is the right one times {y / x:.4g}."
    if _all_fit(pairs, 1, y0 - x0):
        return f"Each wrong value is the right one {_plus(y0 - x0)}."
    if x1 > x0:
        slope = (y1 - y0) / (x1 - x0)
        if _all_fit(pairs, slope, offset := y0 - slope * x0):
            return f"Each wrong value is {slope:.4g} times the right one, {_plus(offset)}."
    if x0 > 0 and min(y for _, y in pairs) > 0:
        logs = [(math.log(x), math.log(y)) for x, y in pairs]
        x, y = max(logs, key=lambda pair: abs(pair[0]))
        if x and _all_fit(logs, y / x, 0):
            return f"Each wrong value is the right one to the power {y / x:.4g}."
    return ""


def _all_fit(pairs: Sequence[Pair], slope: float, offset: float) -> bool:
    def fits(x: float, y: float) -> bool:
        return abs(slope * x + offset - y) <= CLOSE * (abs(slope * x) + abs(offset) + CLOSE)

    return all(fits(x, y) for x, y in pairs)


def _plus(offset: float) -> str:
    return f"plus {offset:.4g}" if offset > 0 else f"minus {-offset:.4g}"


def _side(pairs: Sequence[Pair]) -> str:
    sides = {"high" if wrong > right else "low" for right, wrong in pairs}
    if len(set(pairs)) >= FEWEST_FOR_A_SIDE and len(sides) == 1:
        return f"The wrong values are always too {sides.pop()}."
    return ""


def _place(cell: Cell) -> str:
    keys = cell.row.keys
    if not isinstance(keys, range) or len(keys) < 2:
        return ""
    return {0: "first", len(keys) - 1: "last"}.get(cell.at, "")
