"""Following some merges one by one, to see what the first wrong one should have been."""

from collections.abc import Iterator
from typing import NamedTuple

from vsem_ref.catalogue.subwords import learning
from vsem_ref.formulas.subwords import Pair
from vsem_ref.oracle.definition import Kind, Lab, Trial

STUDIED, FRESH = 30, 40  # failures, and new inputs whose failures must agree with them
FEWEST = 5  # failures, before what they share is taken to be no accident


class FirstWrong(NamedTuple):
    place: int
    sentence: str


def first_wrong_merge(lab: Lab) -> Iterator[str]:
    if lab.kind is Kind.SIZE or lab.failed[0].loss:
        return
    found = list(filter(None, (_followed(lab, trial) for trial in lab.failed[:STUDIED])))
    if not found:
        return
    yield found[0].sentence
    fresh = [trial for trial in map(lab.ask, lab.fresh(FRESH)) if not trial.loss]
    confirmed = list(filter(None, (_followed(lab, trial) for trial in fresh)))
    if len(confirmed) >= FEWEST and all(wrong.place > 0 for wrong in found + confirmed):
        yield "The first merge is always right, so look at what follows a merge."


def _followed(lab: Lab, trial: Trial) -> FirstWrong | None:
    """None if the merges differ from the right ones at most in their ties."""
    words, limit = trial.case.args["words"], trial.case.args["limit"]
    learner = learning.Learner(learning.steps(lab.conventions), words)
    merges = list(learning.merges_in(trial.answer))
    for place, pair in enumerate(merges):
        if pair not in learner.best() or place == limit:
            merge = f"merge {place + 1} is {_with_count(pair, learner)}"
            return FirstWrong(place, f"For {words}, {merge}, {_instead(learner, limit - place)}.")
        learner.learn(pair)
    if len(merges) < limit and learner.best():
        stop = f"it stops after {len(merges)} of {limit} merges"
        return FirstWrong(len(merges), f"For {words}, {stop}, {_instead(learner, limit)}.")
    return None


def _instead(learner: learning.Learner, merges_left: int) -> str:
    if merges_left and (best := learner.best()):
        return f"when the most frequent pair is {_with_count(best[0], learner)}"
    return "when it should have stopped"


def _with_count(pair: Pair, learner: learning.Learner) -> str:
    return f"{' + '.join(pair)} (count {learner.counts().get(pair, 0):g})"
