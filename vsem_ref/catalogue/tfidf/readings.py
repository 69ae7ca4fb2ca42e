"""Accounts of a wrong tf-idf's parts, and the search for those that give all its weights."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from vsem_ref.catalogue.tfidf import guesses, measure, shapes
from vsem_ref.catalogue.tfidf.guesses import Function, Guess
from vsem_ref.catalogue.tfidf.model import Steps
from vsem_ref.catalogue.tfidf.shapes import Part, Sample
from vsem_ref.oracle.definition import Conventions, Mismatch

CLOSE = 1e-4  # well above float32's rounding
ROUGH = 5e-2  # What does not fit even this closely is not merely rounded for display.
MOST_GUESSES = 12  # that fit a part's shape; most differ only in the base of a logarithm
NO_VALUE = (ArithmeticError, ValueError, LookupError)  # A guess need not have one everywhere.


class Reading(NamedTuple):
    """One account of one part: a convention, a guess, or a table of measured values."""

    steps: Steps
    chosen: Conventions | None = None  # for a convention
    function: Function | None = None  # for the other two
    words: str = ""  # for a guess

    @property
    def is_table(self) -> bool:
        return bool(self.function) and not self.words


class Whole(NamedTuple):
    """Readings that give every weight, when multiplied by a factor."""

    tf: Reading
    idf: Reading
    norm: Reading
    factor: float


class Reader(NamedTuple):
    """How to read tf, or idf."""

    part: Part
    known: Callable[[Sequence[Sample]], list[Conventions]]
    guesses: Callable[[], Iterable[Guess]]
    as_steps: Callable[[Function], Steps]

    def readings(self, samples: Sequence[Sample], own: Conventions) -> list[Reading]:
        """Those that have the part's shape. The first sample must be the graded document."""
        telling = self.part.telling(samples)
        if known := measure.fitting(self.part, self.known(telling), telling, CLOSE):
            return _of_conventions(known, own)
        guessed = (Reading(self.as_steps(f), None, f, words) for words, f in self.guesses())
        found = list(islice((r for r in guessed if self._fits(r, telling, CLOSE)), MOST_GUESSES))
        table = self._table(samples[0])
        if self._fits(table, self.part.telling(_as_large_as_the_first(samples)), CLOSE):
            found.append(table)
        return found

    def depends_on_more(self, samples: Sequence[Sample]) -> bool:
        """Whether the same count, or the same df and N, weigh differently in other documents."""
        telling = self.part.telling(_as_large_as_the_first(samples))
        return not self._fits(self._table(samples[0]), telling, ROUGH)

    def _fits(self, reading: Reading, telling: Sequence[Sample], close: float) -> bool:
        try:
            return self.part.fits(reading.steps, telling, close)
        except NO_VALUE:
            return False

    def _table(self, graded: Sample) -> Reading:
        """Its values, in proportion to the first that is not 0."""
        groups = sorted(self.part.groups(graded), key=len)
        if not groups:
            raise Mismatch("the weights that would show it are all 0")
        table = {self.part.varied(graded, term): graded.weights[term] for term in groups[-1]}
        first = next(table[x] for x in sorted(table) if table[x])

        def look_up(x: float, n: float) -> float:
            return table[x] / first

        return Reading(self.as_steps(look_up), None, look_up)


def _as_tf(function: Function) -> Steps:
    return Steps(tf=lambda c, d, dials: function(c, d.documents))


def _as_idf(function: Function) -> Steps:
    return Steps(idf=lambda n, df, log: function(df, n))


TF = Reader(shapes.TF, measure.known_tfs, guesses.tfs, _as_tf)
IDF = Reader(shapes.IDF, measure.known_idfs, guesses.idfs, _as_idf)


def whole(
    tfs: list[Reading],
    idfs: list[Reading],
    samples: Sequence[Sample],
    own: Conventions,
    close: float,
) -> Whole | None:
    """The plainest readings that, with some normalisation, give every weight."""
    for norm in _norms(own):
        found = (_scaled(norm, tf, idf, samples, close) for tf, idf in product(tfs, idfs))
        if best := min(filter(None, found), key=_clutter, default=None):
            return best
    return None


def _scaled(
    norm: Reading, tf: Reading, idf: Reading, samples: Sequence[Sample], close: float
) -> Whole | None:
    steps = _combined(norm.steps, tf.steps, idf.steps)
    graded = samples[: len(samples[0].corpus.bags)]
    if not _factor(steps, graded, close):  # This alone refutes most, at little cost.
        return None
    factor = _factor(steps, _as_large_as_the_first(samples) if idf.is_table else samples, close)
    if not factor:
        return None
    return Whole(tf, idf, norm, 1 if math.isclose(factor, 1, rel_tol=CLOSE) else factor)


def _clutter(found: Whole) -> tuple[int, bool, int]:
    """Formulas are plainer than tables, and no factor or a round one plainer than others."""
    if tables := found.tf.is_table + found.idf.is_table:
        return tables, False, 0  # The scale of a table is arbitrary.
    digits = min(len(f"{found.factor:.4g}"), len(f"{1 / found.factor:.4g}"))
    return 0, found.factor != 1, digits


def _norms(own: Conventions) -> list[Reading]:
    guessed = [Reading(Steps(norm=f), words=words) for words, f in guesses.DIVISORS.items()]
    return _of_conventions(measure.known_norms(), own) + guessed


def _of_conventions(known: Iterable[Conventions], own: Conventions) -> list[Reading]:
    nearest = sorted(known, key=lambda chosen: len(chosen.items() - own.items()))
    return [Reading(measure.steps_of(chosen), chosen) for chosen in nearest]


def _as_large_as_the_first(samples: Sequence[Sample]) -> list[Sample]:
    """A table of idfs holds for one N."""
    return [sample for sample in samples if len(sample.corpus.bags) == len(samples[0].corpus.bags)]


def _combined(norm: Steps, tf: Steps, idf: Steps) -> Steps:
    with_tf = replace(norm, tf=tf.tf, dials=tf.dials, stored_length=tf.stored_length)
    return replace(with_tf, idf=idf.idf, log_ratio=idf.log_ratio, floor=idf.floor)


def _factor(steps: Steps, samples: Sequence[Sample], close: float) -> float | None:
    try:
        expected = [x for sample in samples for x in sample.factors(steps).weights().values()]
    except NO_VALUE:
        return None
    actual = [x for sample in samples for x in sample.weights.values()]
    return shapes.factor(expected, actual, close)
