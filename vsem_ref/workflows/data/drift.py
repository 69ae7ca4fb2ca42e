"""The words whose use changed between two corpora, by more than it does by chance.

Rare words seem to drift between any two samples of text. So each corpus is also split into random
halves, and each word is held against its own drift between those.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from vsem_ref.files.notices import notice
from vsem_ref.formulas.counts import Document, Table
from vsem_ref.formulas.drift import Drifts, drift, excess, excess_by_chance, noise
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.vectors import Embedding
from vsem_ref.workflows.data import spaces
from vsem_ref.workflows.data.corpus import frequent
from vsem_ref.workflows.data.effort import Watcher, forewarn
from vsem_ref.workflows.data.lookup import Lexicon

Sentences = Sequence[Document]  # one document of a corpus

CONTROLS = 5  # Each takes four SVDs. With fewer, the noise is itself too noisy.
TOLERANCE = 1e-3  # of each SVD. At ten times this, a drift can be off by 0.3.
FEWEST_DOCUMENTS = 10  # A corpus with fewer has too few ways to halve, and is halved by passages.
PASSAGE = 200  # tokens
WORDS_A_DIMENSION = 3  # With fewer words, some turn would fit any two spaces.
NEIGHBOURS = 3  # shown for each period


class Settings(NamedTuple):
    dimension: int = 20
    window: int = 4
    min_count: int = 20


class Change(NamedTuple):
    word: str
    drift: float
    noise: float
    changed: bool
    rank: int  # by drift − noise
    before: list[str]  # its neighbours
    after: list[str]


class Changes(NamedTuple):
    compared: int
    changed: int
    excess_by_chance: float
    words: list[Change]


class Comparison:
    """Two corpora, and the words that are frequent in both."""

    def __init__(
        self, before: Sequence[Sentences], after: Sequence[Sentences], settings: Settings
    ) -> None:
        self._before, self._after, self._settings = before, after, settings
        first, second = (frequent(_sentences(side), settings.min_count) for side in (before, after))
        self.words = [word for word in first if word in second]
        if len(self.words) < WORDS_A_DIMENSION * settings.dimension:
            raise ValueError(
                f"only {len(self.words)} words occur {settings.min_count} times in both corpora,"
                f" too few to align {settings.dimension} dimensions;"
                " lower --min-count or --dimension"
            )

    def find(self, word: str) -> str:
        try:
            return Lexicon(dict.fromkeys(self.words)).find(word)
        except ValueError as error:
            where = "among the words that reach --min-count in both corpora"
            raise ValueError(f"{where}, {error}") from None

    def vectors(self, watch: Watcher) -> tuple[Embedding, Embedding]:
        """The words' vectors before and after, each in its own axes."""
        first, second = map(_ppmi, self._counts)
        effort = sum(
            spaces.effort(rows.values(), len(rows), self._settings.dimension)
            for rows in (first, second)
        )
        forewarn(effort * (1 + 2 * CONTROLS), "raise --min-count")
        before = self._reduced(first, lambda done: watch(done / 2))
        after = self._reduced(second, lambda done: watch((1 + done) / 2))
        return before, after

    def changes(
        self, before: Embedding, after: Embedding, asked: Sequence[str], k: int, watch: Watcher
    ) -> Changes:
        """For the words that are asked for, or else for the k that changed most."""
        moved = drift(before, after)
        if alone := [word for word in asked if word not in moved]:
            raise ValueError(f"{alone[0]!r} has no contexts in one of the corpora")
        controls = self._controls(moved, watch)
        usual, beyond = noise(controls), excess(moved, controls)
        by_chance = excess_by_chance(controls)
        order = sorted(beyond, key=beyond.__getitem__, reverse=True)
        changed = [word for word in order if beyond[word] > by_chance]
        if not changed:
            notice("no word moved further than words do between two halves of one corpus")
        rows = [
            Change(
                word=word,
                drift=moved[word],
                noise=usual[word],
                changed=beyond[word] > by_chance,
                rank=order.index(word) + 1,
                before=[other for other, _ in neighbours(before, word, NEIGHBOURS)],
                after=[other for other, _ in neighbours(after, word, NEIGHBOURS)],
            )
            for word in asked or changed[:k]
        ]
        return Changes(len(moved), len(changed), by_chance, rows)

    def _controls(self, compared: Collection[str], watch: Watcher) -> list[Drifts]:
        """In each control, a word has the mean of its drifts within the two corpora."""
        random = Random(0)
        controls: list[Drifts] = []
        for done in range(1, CONTROLS + 1):
            first, second = (
                self._between_halves(documents, counts, random)
                for documents, counts in zip((self._before, self._after), self._counts)
            )
            controls.append({word: (first[word] + second[word]) / 2 for word in compared})
            watch(done / CONTROLS)
        return controls

    def _between_halves(
        self, documents: Sequence[Sentences], counts: Table, random: Random
    ) -> Drifts:
        """Whole documents are dealt, since a word's uses within one are much alike."""
        if len(documents) < FEWEST_DOCUMENTS:
            documents = _passages(_sentences(documents))
        shuffled = random.sample(documents, len(documents))
        half = self._count(shuffled[: len(shuffled) // 2])
        first, second = _ppmi(half), _ppmi(_without(counts, half))
        if not any(row and second[word] for word, row in first.items()):
            raise ValueError("a corpus is too short to be split in halves, as its noise needs")
        # A word that one half lacks has nothing in common with itself in the other.
        return dict.fromkeys(self.words, 1.0) | drift(self._reduced(first), self._reduced(second))

    @cached_property
    def _counts(self) -> tuple[Table, Table]:
        return self._count(self._before), self._count(self._after)

    def _count(self, documents: Sequence[Sentences]) -> Table:
        return spaces.count_rows(_sentences(documents), self.words, self._settings.window)

    def _reduced(self, rows: Table, watch: Watcher | None = None) -> Embedding:
        vectors = spaces.reduced(rows, self._settings.dimension, TOLERANCE, watch)
        return {word: v for word, v in vectors.items() if rows[word]}


def _ppmi(counts: Table) -> Table:
    return sparse_ppmi(counts, spaces.ALPHA)


def _without(counts: Table, part: Table) -> Table:
    """The counts of the rest of a corpus. Subtracting is far quicker than counting them."""
    return {w: {c: n - part[w].get(c, 0) for c, n in row.items()} for w, row in counts.items()}


def _passages(sentences: Sentences) -> list[Sentences]:
    """Each line by itself, and a very long one in parts."""
    return [
        [sentence[start : start + PASSAGE]]
        for sentence in sentences
        for start in range(0, len(sentence), PASSAGE)
    ]


def _sentences(documents: Sequence[Sentences]) -> Sentences:
    return list(chain.from_iterable(documents))
