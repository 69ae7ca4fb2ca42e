"""The words whose use changed between two corpora, by more than it does by chance.

Rare words seem to drift between any two samples of text. So the documents of both corpora are
shuffled together and dealt out again, and each word is held against its drift in those controls.
"""

from collections.abc import Collection, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from vsem_ref.files.notices import notice
from vsem_ref.formulas.counts import Document, Table
from vsem_ref.formulas.drift import Drifts, drift, excess, excess_by_chance, noise
from vsem_ref.formulas.lsa import stretch
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.formulas.svd import SVD
from vsem_ref.formulas.vectors import Embedding, product, scale, transpose
from vsem_ref.workflows.data import spaces
from vsem_ref.workflows.data.corpus import frequent
from vsem_ref.workflows.data.effort import Watcher, forewarn
from vsem_ref.workflows.data.lookup import Lexicon

Sentences = Sequence[Document]  # one document of a corpus

CONTROLS = 10  # If nothing changed, the real split beats all of them about one time in eleven.
FEWEST_DOCUMENTS = 10  # With fewer in a corpus, shuffles are too much alike, and passages are used.
PASSAGE = 1000  # tokens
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


class Period(NamedTuple):
    vectors: Embedding  # U·√S of its PPMI
    contexts: Embedding  # V/√S, which turns a row of PPMI into such a vector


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

    def periods(self, watch: Watcher) -> tuple[Period, Period]:
        first, second = self._ppmi(_sentences(self._before)), self._ppmi(_sentences(self._after))
        effort = spaces.effort([*first.values(), *second.values()], self._settings.dimension)
        forewarn(effort, "raise --min-count")
        before = self._period(first, lambda done: watch(done / 2))
        after = self._period(second, lambda done: watch((1 + done) / 2))
        return before, after

    def changes(
        self, before: Period, after: Period, asked: Sequence[str], k: int, watch: Watcher
    ) -> Changes:
        """For the words that are asked for, or else for the k that changed most."""
        moved = drift(before.vectors, after.vectors)
        if alone := [word for word in asked if word not in moved]:
            raise ValueError(f"{alone[0]!r} has no contexts in one of the corpora")
        controls = self._controls(before, after, moved, watch)
        usual, beyond = noise(controls), excess(moved, controls)
        by_chance = excess_by_chance(controls)
        order = sorted(beyond, key=beyond.__getitem__, reverse=True)
        changed = [word for word in order if beyond[word] > by_chance]
        if not changed:
            notice("no word moved further than words do between random samples of these texts")
        rows = [
            Change(
                word=word,
                drift=moved[word],
                noise=usual[word],
                changed=beyond[word] > by_chance,
                rank=order.index(word) + 1,
                before=[other for other, _ in neighbours(before.vectors, word, NEIGHBOURS)],
                after=[other for other, _ in neighbours(after.vectors, word, NEIGHBOURS)],
            )
            for word in asked or changed[:k]
        ]
        return Changes(len(moved), len(changed), by_chance, rows)

    def _ppmi(self, sentences: Sentences) -> Table:
        return spaces.ppmi_rows(sentences, self.words, self._settings.window)

    def _period(self, table: Table, watch: Watcher) -> Period:
        factors = spaces.factorised(table, self._settings.dimension, watch)
        return Period(spaces.word_vectors(self.words, factors), _contexts(self.words, factors))

    def _controls(
        self, before: Period, after: Period, compared: Collection[str], watch: Watcher
    ) -> list[Drifts]:
        """Drifts between samples that differ only by chance.

        A sample is folded into its period's space, which is far quicker than an SVD of its own.
        """
        documents = [*self._before, *self._after]
        if min(len(self._before), len(self._after)) < FEWEST_DOCUMENTS:
            documents = _passages(_sentences(documents))
        random, size = Random(0), sum(map(len, _sentences(self._before)))
        controls: list[Drifts] = []
        for done in range(1, CONTROLS + 1):
            first, second = _deal(random.sample(documents, len(documents)), size)
            moved = drift(
                _folded_in(self._ppmi(first), before.contexts),
                _folded_in(self._ppmi(second), after.contexts),
            )
            # A word that one sample lacks has nothing in common with itself in the other.
            controls.append({word: moved.get(word, 1.0) for word in compared})
            watch(done / CONTROLS)
        return controls


def _deal(documents: Sequence[Sentences], size: int) -> tuple[Sentences, Sentences]:
    """The first documents, up to so many tokens, and the rest. Neither is empty."""
    count, tokens = 0, 0
    while tokens < size and count < len(documents) - 1:
        tokens += sum(map(len, documents[count]))
        count += 1
    return _sentences(documents[:count]), _sentences(documents[count:])


def _passages(sentences: Sentences) -> list[Sentences]:
    """Each line by itself, and a very long one in parts."""
    return [
        [sentence[start : start + PASSAGE]]
        for sentence in sentences
        for start in range(0, len(sentence), PASSAGE)
    ]


def _contexts(words: Sequence[str], factors: SVD) -> Embedding:
    """V/√S. A dimension whose singular value is 0 has no weight."""
    (roots,) = stretch([[1.0] * len(factors.s)], factors.s, power=0.5)
    rows = [scale(v, 1 / root if root else 0) for v, root in zip(factors.vt, roots)]
    return dict(zip(words, transpose(rows)))


def _folded_in(rows: Table, contexts: Embedding) -> Embedding:
    """M·V/√S, which is U·√S where M is the table that was factorised."""
    return {
        word: product(transpose([contexts[context] for context in row]), list(row.values()))
        for word, row in rows.items()
        if row
    }


def _sentences(documents: Sequence[Sentences]) -> Sentences:
    return list(chain.from_iterable(documents))
