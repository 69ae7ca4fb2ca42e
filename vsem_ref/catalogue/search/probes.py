"""Reading off the rankings which half of a search is wrong: its rows, or its scores."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from vsem_ref.catalogue.search.ranking import Key, Ranking
from vsem_ref.oracle.definition import Args, Lab, Trial
from vsem_ref.oracle.definition.cases import spread

Reader = Callable[[object], list[Ranking]]  # from a result, its ranking for each query

STUDIED = 12  # failed cases
CLOSE = 1e-4  # well above float32's rounding, and below most gaps between two scores
NEAREST = 10  # the k of the realistic cases


class Slip(NamedTuple):
    """An entry of an answer, beside the right one for its place. Rows are by their positions."""

    place: int
    row: int
    score: float
    right_row: int
    right_score: float

    @property
    def is_right_score(self) -> bool:
        return abs(self.score - self.right_score) < CLOSE


def rows_or_scores(read: Reader, lab: Lab) -> Iterator[str]:
    failed = [trial for trial in lab.failed if not trial.loss]
    if not failed:
        return
    fresh = lab.ask(_backwards(failed[0].case.args))
    trials = spread(failed, STUDIED)
    if not (fresh.loss or lab.is_right(fresh)):
        trials.append(fresh)
        yield from _described([s for trial in trials for s in _slips(read, lab, trial)])


def cost(read: Reader, before: Sequence[object], after: Sequence[object]) -> str:
    old, new = ([r for result in results for r in read(result)] for results in (before, after))
    changed = max(len(dict(x).keys() - dict(y).keys()) for x, y in zip(old, new))
    return f"it changes {f'up to {changed}' if changed else 'none'} of the {NEAREST} nearest"


def _backwards(args: Args) -> Args:
    """The same search, with every row in another place."""
    index = args["vectors"]
    return args | {
        "vectors": dict(reversed(index.items())) if isinstance(index, dict) else index[::-1]
    }


def _slips(read: Reader, lab: Lab, trial: Trial) -> Iterator[list[Slip]]:
    """The entries for each query."""
    index = trial.case.args["vectors"]
    positions = {word: i for i, word in enumerate(index)} if isinstance(index, dict) else {}

    def position(key: Key) -> int:
        return positions.get(key, -1) if isinstance(key, str) else key

    for listed, right in zip(read(trial.answer), read(lab.right(trial))):
        yield [
            Slip(place, position(key), score, position(right_key), right_score)
            for place, ((key, score), (right_key, right_score)) in enumerate(zip(listed, right))
        ]


def _described(queries: Sequence[Sequence[Slip]]) -> Iterator[str]:
    every = [slip for slips in queries for slip in slips]
    moved = [slip for slips in queries for slip in slips if _has_moved(slip, slips)]
    if all(slip.is_right_score for slip in every) and moved:
        yield f"Its scores are right, but they stand beside wrong rows{_renumbering(moved)}."
    elif not moved and not all(slip.is_right_score for slip in every):
        yield f"It lists the right rows in the right order, with wrong scores{_rescoring(queries)}."


def _has_moved(slip: Slip, slips: Sequence[Slip]) -> bool:
    """Whether a place has a wrong row. A close call, or the last place, may have another fairly."""
    if slip.row == slip.right_row:
        return False
    beside = slips[max(slip.place - 1, 0) : slip.place + 2]
    return sum(abs(other.right_score - slip.right_score) < CLOSE for other in beside) == 1


def _renumbering(moved: Sequence[Slip]) -> str:
    gaps = {slip.right_row - slip.row for slip in moved}
    modulus = math.gcd(*gaps)
    if len(gaps) > 1 and modulus > 1 and all(0 <= slip.row < modulus for slip in moved):
        return f": each row's number is the right one modulo {modulus:,}"
    if len(gaps) == 1 and len({slip.row for slip in moved}) > 1:
        return f": each wrong number is {modulus:,} too {'low' if min(gaps) > 0 else 'high'}"
    return ""


def _rescoring(queries: Sequence[Sequence[Slip]]) -> str:
    def is_shuffled(slips: Sequence[Slip]) -> bool:
        given, right = sorted(s.score for s in slips), sorted(s.right_score for s in slips)
        return all(abs(x - y) < CLOSE for x, y in zip(given, right))

    if all(map(is_shuffled, queries)):
        return ": they are the right numbers, in another order"
    return ""
