"""Judging an approximate index, which no single answer shows to be right or wrong.

Such an index misses rows by where they lie in space. Code that loses a chunk misses them by where
they lie in the list. The cases put the nearest rows in random order, so chance tells the two apart.
"""

import contextlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from vsem_ref.catalogue.search.marking import AnswerKey
from vsem_ref.catalogue.search.ranking import Steps
from vsem_ref.oracle.definition import (
    AnyFault,
    Assessment,
    Expected,
    Fault,
    Mismatch,
    Tolerance,
    Trial,
    Verdict,
)

POOLED_FROM, ROWS_PER_NEIGHBOUR = 1000, 20  # The contract's 1,000 rows and "a far smaller k".
FEWEST = 300  # true neighbours. A recall of 0.9 then has a deviation below 0.02.
DEVIATIONS = 3  # by which the advised recall lies below the measured one, for an index's own chance
BY_CHANCE = 1e-5  # A check has some hundred chances to see a pattern, and must not see a false one.
SHORTEST_CHUNK = 32  # Three rows are a multiple of so much apart by chance in under 2% of trials.
# An approximate index errs where dimensions are many, so it is named only for some misses there.
HARD_FROM, FEWEST_MISSED = 16, 3

APPROXIMATE: AnyFault = Fault(
    "approximate-search",
    "It misses some of the true nearest rows, more than its declared recall allows.",
    "To find more, search more widely: raise ef or nprobe, or use an exact index.",
)
BLIND: AnyFault = Fault(
    "rows-never-searched",
    "It misses rows for their position in the index, which no approximation does.",
    "Look for a lost chunk, a limit on the rows, or a loop that stops early.",
)


class Search(NamedTuple):
    """One query's true nearest rows."""

    trial: Trial
    rows: int
    dimensions: int
    found: dict[int, bool]  # by position in the index, in ascending order

    @property
    def missed(self) -> list[int]:
        return [row for row, is_found in self.found.items() if not is_found]


def review(
    steps: Steps, tolerance: Tolerance, results: Mapping[Trial, Expected]
) -> Iterator[Assessment]:
    keys = {trial: key for trial, expected in results.items() if (key := _key_of(expected))}

    def searches(trials: Iterable[Trial]) -> list[Search]:
        return [search for trial in trials for search in _searches(trial, keys[trial], tolerance)]

    # A wrong score or a wrong order is a finding already, and no approximation.
    with contextlib.suppress(Mismatch):
        pooled = searches(trial for trial in keys if _is_pooled(keys[trial]))
        if steps.recall < 1:
            yield _against_the_declared(steps.recall, pooled)
        elif any(search.missed for search in pooled) and not _is_known_to_lose_rows(steps):
            yield _undeclared(pooled, searches(keys))


def _against_the_declared(declared: float, pooled: Sequence[Search]) -> Assessment:
    wanted = sum(len(search.found) for search in pooled)
    if wanted < FEWEST:
        why = f"too few of the large cases, with {POOLED_FROM:,} rows or more, were answered"
        return Assessment(Verdict.UNTESTED, f"recall = {declared:g} is not measured: {why}.")
    if pattern := _lost_stretch(pooled) or _lost_last_row(pooled):
        return Assessment(Verdict.FAULTY, f"{BLIND.mistake} {pattern}", BLIND, _worst_first(pooled))
    if _recall(pooled) >= declared:
        return Assessment(Verdict.CONFORMS, f"{_measured(pooled)} It declares {declared:g}.")
    message = f"{_measured(pooled)} That is below the declared {declared:g}. {_advice(pooled)}"
    return Assessment(Verdict.FAULTY, message, APPROXIMATE, _worst_first(pooled))


def _undeclared(pooled: Sequence[Search], every: Sequence[Search]) -> Assessment:
    """Each miss fails its case already. This says whether they are those of an approximation."""
    if pattern := _lost_stretch(pooled) or _lost_last_row(pooled) or _evenly_spaced(every):
        return Assessment(Verdict.CONFORMS, f"{BLIND.mistake} {pattern}")
    in_hard_cases = {row for s in pooled if s.dimensions >= HARD_FROM for row in s.missed}
    if len(in_hard_cases) < FEWEST_MISSED:
        return Assessment(Verdict.CONFORMS, f"{_measured(pooled)} {_advice(pooled)}")
    message = (
        f"{_measured(pooled)} What it returns is rightly scored and ordered. {_advice(pooled)}"
    )
    return Assessment(Verdict.FAULTY, message, APPROXIMATE, _worst_first(every))


def _is_known_to_lose_rows(steps: Steps) -> bool:
    sound = Steps()
    return steps.searched is not sound.searched or steps.position is not sound.position


def _key_of(expected: Expected) -> AnswerKey | None:
    verify = expected.holds.verify if expected.holds else None
    return verify if isinstance(verify, AnswerKey) else None


def _is_pooled(key: AnswerKey) -> bool:
    question = key.sheets[0].question
    return len(question.rows) >= max(POOLED_FROM, ROWS_PER_NEIGHBOUR * question.k)


def _searches(trial: Trial, key: AnswerKey, tolerance: Tolerance) -> Iterator[Search]:
    misses = list(key.misses(trial.answer, tolerance))
    rows = key.sheets[0].question.rows
    positions = dict(zip(rows, range(len(rows))))
    for sheet, missed in zip(key.sheets, map(set, misses)):
        nearest = sorted((row for row, _ in sheet.right if row in rows), key=positions.__getitem__)
        found = {positions[row]: row not in missed for row in nearest}
        yield Search(trial, len(rows), len(sheet.question.scoring.point), found)


def _recall(searches: Sequence[Search]) -> float:
    return 1 - sum(len(s.missed) for s in searches) / sum(len(s.found) for s in searches)


def _measured(pooled: Sequence[Search]) -> str:
    wanted, missed = sum(len(s.found) for s in pooled), sum(len(s.missed) for s in pooled)
    recall = math.floor(1000 * (wanted - missed) / wanted) / 1000  # One miss must not read as 1.
    return (
        f"Its recall is {recall:.3f}: it misses {missed:,} of {wanted:,} true nearest neighbours,"
        f" among {POOLED_FROM:,} rows or more."
    )


def _advice(pooled: Sequence[Search]) -> str:
    recall, wanted = _recall(pooled), sum(len(search.found) for search in pooled)
    safe = math.floor(100 * (recall - DEVIATIONS * math.sqrt(recall * (1 - recall) / wanted))) / 100
    return f"If it is approximate by design, declare recall = {safe:g}." if safe > 0 else ""


def _worst_first(searches: Sequence[Search]) -> list[Trial]:
    wanting = sorted((s for s in searches if s.missed), key=lambda search: _recall([search]))
    return list(dict.fromkeys(search.trial for search in wanting))


def _lost_stretch(pooled: Sequence[Search]) -> str:
    """Misses that follow one another in the index, in a longer run than chance gives."""
    for search in sorted(pooled, key=lambda search: search.rows):
        wanted, misses = len(search.found), len(search.missed)
        runs = groupby(search.found, key=search.found.__getitem__)
        run = max((list(rows) for is_found, rows in runs if not is_found), key=len, default=[])
        # The places for the run, times the ways to lay out the other misses, over all the ways.
        ways = (wanted - len(run) + 1) * math.comb(wanted - len(run), misses - len(run))
        if ways < BY_CHANCE * math.comb(wanted, misses):
            return (
                f"Of {search.rows:,} rows, it misses all {len(run)} of the nearest from index"
                f" {run[0]:,} to {run[-1]:,}, and finds {wanted - misses} of the other"
                f" {wanted - len(run)}."
            )
    return ""


def _lost_last_row(pooled: Sequence[Search]) -> str:
    by_case = {search.trial: search for search in pooled if search.rows - 1 in search.found}
    chances = [1 - _recall([s]) for s in by_case.values() if s.rows - 1 in s.missed]
    if math.comb(len(by_case), len(chances)) * math.prod(chances) >= BY_CHANCE:
        return ""
    return f"It misses the last row in {len(chances)} of {len(by_case)} cases."


def _evenly_spaced(searches: Sequence[Search]) -> str:
    """That may be a sample that is taken on purpose, so a declared recall allows it."""
    first, *others = sorted({row for search in searches for row in search.missed})
    step = math.gcd(*(row - first for row in others))
    if len(others) < 2 or step < SHORTEST_CHUNK:
        return ""
    return f"The rows that it misses lie {step:,} apart, from index {first:,}."
