"""Scoring vectors on a benchmark, whatever the letter case of either."""

from collections import Counter
from typing import NamedTuple

from vsem_ref.files.benchmarks import Analogies, Ratings
from vsem_ref.files.notices import notice
from vsem_ref.formulas.evaluation import solved, word_similarity
from vsem_ref.formulas.vectors import Embedding, Vector
from vsem_ref.workflows.data.effort import Watcher, forewarn


class Agreement(NamedTuple):
    spearman: float
    pairs: int
    skipped: int
    columns: list[str]


class Section(NamedTuple):
    section: str
    correct: int
    attempted: int


class Accuracy(NamedTuple):
    correct: int
    attempted: int
    accuracy: float
    skipped: int
    columns: list[str]
    sections: list[Section]


def agreement(vectors: Embedding, ratings: Ratings) -> Agreement:
    """Of words that differ only in case, the first stands for all, as in gensim."""
    pairs = [(a.lower(), b.lower(), rating) for a, b, rating in ratings.pairs]
    named = {word for a, b, _ in pairs for word in (a, b)}
    first: dict[str, Vector] = {}
    for word in vectors:
        if word.lower() in named:
            first.setdefault(word.lower(), vectors[word])
    if ratings.unrated:
        notice(f"{ratings.unrated} pair(s) have no rating, and are skipped")
    rho, used = word_similarity(first, pairs)
    return Agreement(rho, used, len(pairs) + ratings.unrated - used, ratings.columns)


def accuracy(vectors: Embedding, analogies: Analogies, watch: Watcher) -> Accuracy:
    names = [name for name, section in analogies.sections.items() for _ in section]
    questions = [question for section in analogies.sections.values() for question in section]
    forewarn(len(questions) * len(vectors), "--limit 30000 is usual for this benchmark")
    marks = list(zip(names, solved(vectors, questions, str.lower, watch)))
    correct = Counter(name for name, right in marks if right)
    attempted = Counter(name for name, right in marks if right is not None)
    if not attempted:
        raise ValueError("no question has vectors for all four of its words")
    return Accuracy(
        correct=correct.total(),
        attempted=attempted.total(),
        accuracy=correct.total() / attempted.total(),
        skipped=len(marks) - attempted.total(),
        columns=analogies.columns,
        sections=[Section(name, correct[name], attempted[name]) for name in analogies.sections],
    )
