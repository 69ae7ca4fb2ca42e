"""Learning merges as code may do it. Every pair is counted afresh for each merge."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from vsem_ref.catalogue.shared.arithmetic import same
from vsem_ref.catalogue.subwords.pieces import ENDING, Join, Pieces, Spelling
from vsem_ref.formulas.subwords import Pair, merge, spell
from vsem_ref.oracle.definition import (
    Choice,
    Conventions,
    Expected,
    Mismatch,
    Option,
    Property,
    Record,
    Tolerance,
)
from vsem_ref.oracle.definition.values import listed, show

Words = Mapping[str, int]
Tie = Callable[[Sequence[Pair]], Pair]  # from the most frequent pairs, as they were met
Skipped = Callable[[Pieces], set[int]]  # the places of the pairs that are not counted


def overlapping(pieces: Pieces) -> set[int]:
    """The places of those pairs that share a piece with an equal pair before them."""
    places: set[int] = set()
    for i in range(1, len(pieces) - 1):
        if pieces[i - 1] == pieces[i] == pieces[i + 1] and i - 1 not in places:
            places.add(i)
    return places


def _nowhere(pieces: Pieces) -> set[int]:
    return set()


def pairs_in(skipped: Skipped, past: Sequence[Pieces]) -> list[Pair]:
    """The pairs that count in the latest of a word's spellings."""
    places = skipped(past[-1])
    return [pair for i, pair in enumerate(pairwise(past[-1])) if i not in places]


TIES = Choice[Tie](
    "ties",
    {
        "last": Option("a tie goes to the pair that sorts last", max),
        "first": Option("a tie goes to the pair that sorts first", min),
        "earliest": Option("a tie goes to the pair that was met first", lambda tied: tied[0]),
        "any": Option("a tie goes by another rule, such as token ids in tokenizers", max),
    },
)
LEAST = Choice(
    "least",
    {
        2: Option("it stops when no pair occurs twice", 2),
        1: Option("it merges single occurrences too", 1),
    },
)
OVERLAPS = Choice[Skipped](
    "overlaps",
    {
        "counted": Option("aaa holds the pair aa twice", _nowhere),
        "skipped": Option("aaa holds aa once, as in SentencePiece before 0.1.99", overlapping),
    },
)
CONVENTIONS = [ENDING, TIES, LEAST, OVERLAPS]


@dataclass(frozen=True)
class Steps(Record):
    spell: Spelling = spell
    tie: Tie = max
    any_tie: bool = False
    least: int = 2
    skipped: Skipped = _nowhere
    # The rest are for faults.
    weight: Callable[[float], float] = same
    counted: Callable[[Skipped, Sequence[Pieces]], list[Pair]] = pairs_in
    join: Join = merge


def steps(chosen: Conventions) -> Steps:
    return Steps(
        spell=ENDING.of(chosen),
        tie=TIES.of(chosen),
        any_tie=chosen["ties"] == "any",
        least=LEAST.of(chosen),
        skipped=OVERLAPS.of(chosen),
    )


class Learner:
    """Some words part of the way through their merges, each with every spelling that it has had."""

    def __init__(self, steps: Steps, words: Words) -> None:
        self.steps, self.words = steps, words
        self.spellings = {word: [steps.spell(word)] for word in words}

    def counts(self) -> dict[Pair, float]:
        counts: dict[Pair, float] = {}
        for word, past in self.spellings.items():
            weight = self.steps.weight(self.words[word])
            for pair in self.steps.counted(self.steps.skipped, past):
                counts[pair] = counts.get(pair, 0) + weight
        return counts

    def best(self) -> list[Pair]:
        """The most frequent pairs; none, once learning should stop."""
        counts = self.counts()
        most = max([self.steps.least, *counts.values()])
        return [pair for pair, count in counts.items() if count == most]

    def learn(self, pair: Pair) -> None:
        for past in self.spellings.values():
            if (joined := self.steps.join(past[-1], pair)) != past[-1]:
                past.append(joined)


def variant(steps: Steps, words: Words, limit: int) -> list[Pair]:
    learner = Learner(steps, words)
    merges: list[Pair] = []
    while len(merges) < limit and (best := learner.best()):
        merges.append(steps.tie(best))
        learner.learn(merges[-1])
    return merges


def model(
    steps: Steps, formula: Callable[[Words, int], list[Pair]], words: Words, limit: int
) -> Expected:
    merges = list(map(list, formula(words, limit)))
    holds = Property(partial(_verify, steps, words, limit), partial(_bounds, steps, words, merges))
    has_no_pair = all(len(word) == 1 for word in words)
    return Expected(merges, holds=holds if steps.any_tie else None, refusable=has_no_pair)


def merges_in(answer: object) -> Iterator[Pair]:
    for i, pair in enumerate(listed(answer)):
        left, right = listed(pair, 2, f"[{i}]")
        yield str(left), str(right)


def _bounds(steps: Steps, words: Words, merges: object, tolerance: Tolerance) -> dict[str, object]:
    learner, ties = Learner(steps, words), []
    for pair in merges_in(merges):
        ties.append(learner.best())
        learner.learn(pair)
    return {"rule": "merges", "ties": ties}


def _verify(steps: Steps, words: Words, limit: int, answer: object, tolerance: Tolerance) -> None:
    """Each merge must be one of the most frequent pairs, given the merges before it."""
    learner, merges = Learner(steps, words), list(merges_in(answer))
    for i, pair in enumerate(merges):
        if pair not in learner.best():
            raise Mismatch(f"at [{i}]: {show(pair)} is not among the most frequent pairs")
        learner.learn(pair)
    if len(merges) > limit or (len(merges) < limit and learner.best()):
        raise Mismatch(f"it makes {len(merges)} merges, with a limit of {limit}")
