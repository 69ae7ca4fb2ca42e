"""Following some merges one by one, to see what the first wrong one should have been."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from vsem_ref.catalogue.subwords import learning
from vsem_ref.formulas.subwords import Pair
from vsem_ref.oracle.definition import Kind, Lab, Trial

STUDIED, FRESH = 30, 40  # failures, and new inputs whose failures must agree with them
FEWEST = 3  # failures, before what they share is taken to be no accident


class Slip(StrEnum):
    """How some merges first go wrong."""

    REPEATED = "It makes a merge that it has already made."
    ABSENT = "It merges a pair that no word holds by then."
    RARER = "It merges a pair while another is more frequent."
    TOO_FEW = "Its merges are right, but it stops while a pair is still frequent enough."
    TOO_MANY = "Its merges are right, but it goes on after it should have stopped."


class FirstWrong(NamedTuple):
    slip: Slip
    place: int
    detail: str = ""


def first_wrong_merge(lab: Lab) -> Iterator[str]:
    if lab.kind is Kind.SIZE or lab.failed[0].loss:
        return
    fresh = [trial for trial in map(lab.ask, lab.fresh(FRESH)) if not lab.is_right(trial)]
    trials = [trial for trial in [*lab.failed[:STUDIED], *fresh] if not trial.loss]
    found = [wrong for trial in trials if (wrong := _followed(lab, trial))]
    if len(found) < FEWEST:
        return
    if len({wrong.slip for wrong in found}) == 1:
        yield f"{found[0].slip} {found[0].detail}".strip()
    is_of_counts = all(wrong.slip in (Slip.REPEATED, Slip.ABSENT, Slip.RARER) for wrong in found)
    if is_of_counts and all(wrong.place > 0 for wrong in found):
        yield "The first merge is always right, so look at what a merge does to words and counts."


def _followed(lab: Lab, trial: Trial) -> FirstWrong | None:
    """None if the merges differ from the right ones only in their ties."""
    words, limit = trial.case.args["words"], trial.case.args["limit"]
    learner = learning.Learner(learning.steps(lab.conventions), words)
    merges = list(learning.merges_in(trial.answer))
    for place, pair in enumerate(merges):
        counts, best = learner.counts(), learner.best()
        if pair not in counts:
            return FirstWrong(Slip.REPEATED if pair in merges[:place] else Slip.ABSENT, place)
        if place == limit or not best:
            return FirstWrong(Slip.TOO_MANY, place)
        if pair not in best:
            detail = (
                f"For {words}, merge {place + 1} is {_with_count(pair, counts)},"
                f" not {_with_count(best[0], counts)}."
            )
            return FirstWrong(Slip.RARER, place, detail)
        learner.learn(pair)
    return FirstWrong(Slip.TOO_FEW, len(merges)) if len(merges) < limit and learner.best() else None


def _with_count(pair: Pair, counts: dict[Pair, float]) -> str:
    return f"{' + '.join(pair)} with a count of {counts[pair]:g}"
