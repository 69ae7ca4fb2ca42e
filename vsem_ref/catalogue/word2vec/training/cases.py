"""The corpora and settings that a trainer is given."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from vsem_ref.oracle.definition import Args, Axis, Group, Values

_WORDS = ["apricot", "jam", "sugar", "pie", "matrix", "data", "vector", "rank"]
# Each word has a pull, so that their frequencies differ.
_PULLS = dict(zip(_WORDS, [6, 1, 4, 0.5, 2, 0.6, 3, 0.4]))
TO_FOLLOW = 8  # The next word of the list has so many times its own pull.
SENTENCES, LENGTH = 30, 40
RARE = [["apricot", "jam", "apricot", "pie"]]  # Too short to settle: only its words are checked.


class Question(NamedTuple):
    sentences: int
    dimension: int  # at least the number of words, so that every dot product is free
    window: int
    negatives: int
    alpha: float
    epochs: int
    rate: float

    def values(self, seed: int) -> Values:
        _, *settings = self
        return [corpus()[: self.sentences], *settings, seed]


# The long two differ in each setting, so that a constant in place of an argument shows in one.
FIRST = Question(SENTENCES, dimension=12, window=2, negatives=2, alpha=0.75, epochs=15, rate=0.025)
SECOND = Question(SENTENCES, dimension=16, window=1, negatives=1, alpha=0.5, epochs=36, rate=0.025)
SHORT = FIRST._replace(sentences=4, dimension=8, epochs=20, rate=0.06)


@cache
def corpus() -> list[list[str]]:
    """Words that tend to follow each other in a ring, so that each distance has its own pairs."""
    random, sentences = Random(1), []
    for _ in range(SENTENCES):
        sentence = _WORDS[:2]
        while len(sentence) < LENGTH:
            sentence += random.choices(_WORDS, [_pull(word, sentence) for word in _WORDS])
        sentences.append(sentence)
    return sentences


def _pull(word: str, sentence: list[str]) -> float:
    # No word is in its own window, as trainers differ on whether it can be its own negative.
    if word in sentence[-2:]:
        return 0
    follows = _WORDS[_WORDS.index(word) - 1] == sentence[-1]
    return _PULLS[word] * (TO_FOLLOW if follows else 1)


def groups() -> Iterator[Group]:
    rare = [(RARE, 4, 1, 1, 0.75, 1, 0.025, 0)]
    yield Group("rare", "words seen only once, and a seed of 0", rare)


def draw(random: Random, size: int) -> Values:
    """The size is the dimension, and chooses the question. Only the trainer's seed is random."""
    question = next((q for q in (SHORT, FIRST) if size <= q.dimension), SECOND)
    return question.values(seed=random.randint(1, 10**6))


def _tokens(args: Args) -> int:
    return sum(map(len, args["sentences"]))


# It adds no cases, and only makes the long questions large.
TOKENS = Axis("tokens", _tokens, draw, sizes=(), small=SHORT.sentences * LENGTH)
