"""The catalogue's tf-idf, for the rows of a sheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np

from vsem_ref.catalogue.shared.faults import LOST_DIGITS, NEGATED
from vsem_ref.catalogue.tfidf import cost, forms
from vsem_ref.catalogue.tfidf.corpus import Corpus
from vsem_ref.catalogue.tfidf.model import Steps, Weighting
from vsem_ref.catalogue.tfidf.op_tfidf import OP
from vsem_ref.files.matrices import Matrix
from vsem_ref.oracle.definition import AnyOp, Conventions, Expected, Fault, Variant
from vsem_ref.oracle.judging.results import Finding
from vsem_ref.workflows.audit.arrays import in_words
from vsem_ref.workflows.audit.digits import lost_digits
from vsem_ref.workflows.audit.weights import mixtures
from vsem_ref.workflows.audit.weights.corpora import Documents, documents_of
from vsem_ref.workflows.audit.weights.layouts import AS_GIVEN, BOTH, EITHER, layouts
from vsem_ref.workflows.audit.weights.sheet import Reading, Sheet, on_sheet

IN_THE_TEXT = "substring-match", "reserved-word"  # faults that come before there is a matrix
UNIT = 1e-4  # A sum of squares that is so near 1 was made so, if perhaps in float32.


def readings(counts: Matrix, weights: Matrix, fit: Matrix | None) -> Iterator[Reading]:
    found = False
    for layout in layouts(counts, weights, [AS_GIVEN, BOTH, *EITHER]):
        sheet = Sheet(layout)
        if documents := documents_of(sheet, fit):
            found = True
            notes = [layout.described("documents", "terms"), *documents.notes]
            # Without an idf, nothing shows that the terms are in the rows.
            unless = ("idf", "none") if layout.turns == BOTH else None
            explain = partial(_explain, sheet, fit is not None)
            yield Reading(sheet, _derived(sheet, documents), notes, None, unless, explain)
    if fit and not found:
        raise ValueError(
            f"--fit needs the terms of the counts, by name or by position, but it is"
            f" {in_words(fit.values.shape)} and they are {in_words(counts.values.shape)}"
        )


def _derived(sheet: Sheet, documents: Documents) -> AnyOp:
    @cache
    def measured() -> list[Conventions]:
        return mixtures.likeliest(sheet, documents)

    negated = NEGATED.made_by(Steps(times=lambda tf, idf: -tf * idf))
    return replace(
        on_sheet(OP, sheet),
        model=Weigher(documents).model,
        measure=lambda trials: measured(),
        cost=partial(_cost, sheet),
        faults=[*_faults(), negated, *lost_digits(sheet.weights)],
    )


class Weigher:
    def __init__(self, documents: Documents) -> None:
        self.documents = documents
        self._weighting = lru_cache(maxsize=4)(self._prepare)
        self._sizes: dict[object, Callable[[Corpus, int], float]] = {}

    def model(self, steps: Steps, formula: object, row: int, columns: list[int]) -> Expected:
        bag, terms = self.documents.bags[row], [self.documents.terms[j] for j in columns]
        if steps.of_zero == 0 and bag.keys().isdisjoint(terms):
            return Expected([0.0] * len(terms))
        weighting = self._weighting(steps)
        factors = weighting.factors(bag)
        weights, bound = factors.weights(), weighting.bound(factors)
        summed = len(bag) if steps.norm_of_weights else 0
        if factors.terms == terms:
            return Expected(list(weights.values()), bound, terms=summed)
        # The 0 of an absent term is divided by the norm too, which a fault may turn into NaN.
        absent = 0 * (factors.scale if factors.terms else steps.of_zero)
        slack = dict(zip(factors.terms, bound))
        return Expected(
            [weights.get(term, absent) for term in terms],
            [slack.get(term, 0.0) for term in terms],
            terms=summed,
        )

    def _prepare(self, steps: Steps) -> Weighting:
        # A mistaken N may take a pass over the corpus, and is tried under many conventions.
        size = self._sizes.setdefault(steps.n, cache(steps.n))
        idf = partial(_or_0_for_a_new_term, steps.idf)
        return Weighting(replace(steps, n=size, idf=idf), self.documents.corpus)


def _or_0_for_a_new_term(idf: forms.Idf, n: float, df: float, log: forms.LogRatio) -> float:
    """Only a smoothed idf has a value for a term that the fitting corpus lacks."""
    try:
        return idf(n, df, log)
    except ZeroDivisionError:
        if df:
            raise
        return 0.0


def _faults() -> Iterator[Fault[Steps]]:
    for fault in OP.faults:
        if fault.name not in IN_THE_TEXT and fault not in (NEGATED, *LOST_DIGITS):
            yield fault.made_by(*filter(_needs_only_a_row, fault.variants))


def _needs_only_a_row(variant: Variant[Steps]) -> bool:
    steps = variant.applied_to(Steps())
    of_the_whole = steps.counted is not Steps.counted or steps.finish is not Steps.finish
    return not (variant.undo or variant.before or of_the_whole)


def _explain(sheet: Sheet, is_fitted: bool, finding: Finding) -> None:
    squares = np.bincount(sheet.columns, sheet.weights**2)
    if np.count_nonzero(squares) > 1 and np.allclose(squares[squares != 0], 1, atol=UNIT):
        fault = OP.causes["norm-on-wrong-axis"]
        finding.cause, finding.message, finding.fix = fault.name, fault.mistake, fault.fix
        finding.observed.append(
            "The weights of each term have length 1. If those are documents, weighed without an"
            " idf, declare idf = none."
        )
    elif not is_fitted:
        finding.fix = "If the idf was fitted on another corpus, give its counts with --fit."


def _cost(sheet: Sheet, before: Sequence[object], after: Sequence[object]) -> str:
    """The catalogue's. It needs the terms, and enough documents that have a direction."""
    old, new = [], []
    for row, both in zip(sheet.rows_for_costs, map(np.array, zip(before, after))):
        if np.isfinite(both).all() and both.any(axis=1).all():
            terms = sheet.columns[sheet.cells_of(row)].tolist()
            old.append(dict(zip(terms, both[0].tolist())))
            new.append(dict(zip(terms, both[1].tolist())))
    return cost.of_a_difference([old], [new]) if len(old) > cost.NEAREST else ""
