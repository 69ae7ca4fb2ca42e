"""Taking a wrong tf-idf apart: its tf, its idf and its normalisation, each measured alone.

A part is read off a graded corpus, and is spoken of only if it also gives the weights of some
random ones.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from vsem_ref.catalogue.tfidf import cases, guesses, measure, shapes
from vsem_ref.catalogue.tfidf import conventions as keys
from vsem_ref.catalogue.tfidf.guesses import Function, Guess
from vsem_ref.catalogue.tfidf.model import Steps
from vsem_ref.catalogue.tfidf.shapes import Part, Sample
from vsem_ref.oracle.definition import Conventions, Kind, Lab

N = 10  # documents in the corpus whose values are quoted
CONFIRMED_ON = N, N, N, 7, 13  # documents in each of the random corpora
QUOTED = 1, 2, 3  # counts, or dfs
CLOSE = 1e-4  # well above float32's rounding
MOST_GUESSES = 12  # that fit a part's shape; most differ only in the base of a logarithm


class Reading(NamedTuple):
    """One account of one part."""

    steps: Steps
    chosen: Conventions | None = None  # if it is a convention
    function: Function | None = None  # if it is not
    words: str = ""  # its formula; a table of measured values has none


class Whole(NamedTuple):
    """Readings that give every weight, when multiplied by a factor."""

    tf: Reading
    idf: Reading
    norm: Reading
    factor: float


def parts(lab: Lab) -> Iterator[str]:
    if lab.kind is not Kind.FORMULA or lab.failed[0].loss:
        return
    random = Random(0)
    corpora = [cases.graded(N), *(cases.varied(random, n) for n in CONFIRMED_ON)]
    trials = [lab.ask({"documents": documents}) for documents in corpora]
    if all(map(lab.is_right, trials)):
        return
    samples = [sample for trial in trials for sample in shapes.samples_of(trial)]
    tfs, idfs = _tfs(lab, shapes.TF.telling(samples)), _idfs(lab, shapes.IDF.telling(samples))
    if whole := _whole(tfs, idfs, _norms(lab), samples):
        yield from _of_the_whole(whole)
    else:
        yield from _of_the_shapes(tfs, idfs)


# Measuring


def _tfs(lab: Lab, telling: Sequence[Sample]) -> list[Reading]:
    if known := _known(lab, shapes.TF, measure.known_tfs(telling), telling):
        return known
    return _unknown(shapes.TF, _as_tf, guesses.tfs(), telling, lambda table, c, _: table[c])


def _idfs(lab: Lab, telling: Sequence[Sample]) -> list[Reading]:
    if known := _known(lab, shapes.IDF, measure.known_idfs(telling), telling):
        return known
    return _unknown(shapes.IDF, _as_idf, guesses.idfs(), telling, _idf_in)


def _norms(lab: Lab) -> list[Reading]:
    known = [Reading(measure.steps_of(c), c) for c in _own_first(lab, measure.known_norms())]
    return known + [Reading(Steps(norm=f), words=words) for words, f in guesses.DIVISORS.items()]


def _as_tf(function: Function) -> Steps:
    return Steps(tf=lambda c, d, dials: function(c, N))


def _as_idf(function: Function) -> Steps:
    return Steps(idf=lambda n, df, log: function(n, df))


def _idf_in(table: dict[float, float], n: float, df: float) -> float:
    return table[df]


def _own_first(lab: Lab, known: Iterable[Conventions]) -> list[Conventions]:
    return sorted(known, key=lambda chosen: len(chosen.items() - lab.conventions.items()))


def _known(
    lab: Lab, part: Part, known: Iterable[Conventions], telling: Sequence[Sample]
) -> list[Reading]:
    fitting = _own_first(lab, measure.fitting(part, known, telling, CLOSE))
    return [Reading(measure.steps_of(chosen), chosen) for chosen in fitting]


def _unknown(
    part: Part,
    as_steps: Callable[[Function], Steps],
    formulas: Iterable[Guess],
    telling: Sequence[Sample],
    look_up: Callable[[dict[float, float], float, float], float],
) -> list[Reading]:
    """The formulas that have its shape; and its values as they were measured, if they hold."""
    found = [
        Reading(as_steps(function), None, function, words)
        for words, function in formulas
        if _fits(part, as_steps(function), telling)
    ][:MOST_GUESSES]
    if telling := _of_n_documents(telling):
        function = partial(look_up, _table(part, telling[0]))
        if _fits(part, as_steps(function), telling):
            found.append(Reading(as_steps(function), None, function))
    return found


def _fits(part: Part, steps: Steps, telling: Sequence[Sample]) -> bool:
    try:
        return part.fits(steps, telling, CLOSE)
    except (ArithmeticError, ValueError, LookupError):  # A guess need not have a value everywhere.
        return False


def _of_n_documents(samples: Sequence[Sample]) -> list[Sample]:
    return [sample for sample in samples if len(sample.corpus.bags) == N]


def _table(part: Part, graded: Sample) -> dict[float, float]:
    """Its values, in proportion to the first that is not 0."""
    terms = max(part.groups(graded), key=len)
    terms.sort(key=partial(part.varied, graded))
    first = next(filter(None, map(graded.weights.get, terms)))
    return {part.varied(graded, term): graded.weights[term] / first for term in terms}


def _whole(
    tfs: list[Reading], idfs: list[Reading], norms: list[Reading], samples: Sequence[Sample]
) -> Whole | None:
    """The first readings that need no factor, or else the first that fit with one."""
    scaled = None
    for norm, tf, idf in product(norms, tfs, idfs):
        steps = replace(
            norm.steps,
            tf=tf.steps.tf,
            dials=tf.steps.dials,
            stored_length=tf.steps.stored_length,
            idf=idf.steps.idf,
            log_ratio=idf.steps.log_ratio,
            floor=idf.steps.floor,
        )
        is_table = idf.function and not idf.words
        # The first corpus refutes most, at little cost.
        if not _factor(steps, samples[:N]):
            continue
        if factor := _factor(steps, _of_n_documents(samples) if is_table else samples):
            if math.isclose(factor, 1, rel_tol=CLOSE):
                return Whole(tf, idf, norm, 1)
            scaled = scaled or Whole(tf, idf, norm, factor)
    return scaled


def _factor(steps: Steps, samples: Sequence[Sample]) -> float | None:
    try:
        expected = [x for sample in samples for x in sample.factors(steps).weights().values()]
    except (ArithmeticError, ValueError):
        return None
    actual = [x for sample in samples for x in sample.weights.values()]
    return shapes.factor(expected, actual, CLOSE)


# Wording


def _of_the_whole(whole: Whole) -> Iterator[str]:
    tf, idf, norm, factor = whole
    # A norm of the weights hides any factor in a part. Otherwise it goes to the part that is wrong.
    hidden = norm.steps.norm_of_weights
    if idf.function and not hidden:
        yield _sentences(_of_tf(tf, 1), _of_idf(idf, factor))
        factor = 1
    elif tf.function and not hidden:
        yield _sentences(_of_tf(tf, factor), _of_idf(idf, 1))
        factor = 1
    else:
        yield _sentences(_of_tf(tf, None if hidden else 1), _of_idf(idf, None if hidden else 1))
    if norm.words:
        yield f"Each document's weights are then divided by {norm.words}."
    elif norm.chosen and norm.chosen["norm"] != "none":
        yield f"The normalisation is right{_as(norm.chosen)}."
    if factor != 1:
        yield f"Every weight is then multiplied by {factor:.4g}."


def _of_the_shapes(tfs: list[Reading], idfs: list[Reading]) -> Iterator[str]:
    """What is known where no normalisation completes the formula."""
    for name, readings, word in ("tf", tfs, _of_tf), ("idf", idfs, _of_idf):
        if not readings:
            continue
        if readings[0].chosen and readings[0].chosen[name] not in ("binary", "none"):
            yield f"Within a document, {name} has the right proportions{_as(readings[0].chosen)}."
        else:
            yield word(readings[0], None)
    if tfs and idfs:
        yield "A further factor differs from one document or corpus to the next."
    elif tfs:
        yield "The idf depends on more than N and df."
    elif idfs:
        yield "The tf is no known form, and depends on more than the count."


def _sentences(of_tf: str, of_idf: str) -> str:
    return f"{of_tf} {of_idf}"


def _of_tf(tf: Reading, factor: float | None) -> str:
    if tf.function:
        values = [tf.function(c, N) for c in QUOTED]
        return f"tf is wrong: it is {_measured(values, 'counts c', tf.words, factor)}."
    if tf.chosen == {"tf": "binary"}:
        return "The weight does not change with the count."
    return f"tf is right{_as(tf.chosen)}."


def _of_idf(idf: Reading, factor: float | None) -> str:
    if idf.function:
        values = [idf.function(N, df) for df in QUOTED]
        return f"idf is wrong: with N = {N} it is {_measured(values, 'df', idf.words, factor)}."
    if idf.chosen == {"idf": "none"}:
        return "The weight does not change with df."
    return f"idf is right{_as(idf.chosen)}."


def _measured(values: list[float], variable: str, formula: str, factor: float | None) -> str:
    """Without a factor, only the proportions are known."""
    figures = ", ".join(f"{x * (factor or 1) + 0:.2f}" for x in values)
    said = f"{figures} for {variable} = {', '.join(map(str, QUOTED))}"
    if factor is None:
        said = f"in proportion to {said}"
    elif factor != 1 and formula:
        formula = f"{factor:.4g} × ({formula})"
    return f"{said}, which fits {formula}" if formula else said


def _as(chosen: Conventions | None) -> str:
    unusual = [f"{key} = {x}" for key, x in (chosen or {}).items() if x != keys.DEFAULTS[key]]
    return f", for {' and '.join(unusual)}" if unusual else ""
