"""Reading a tf-idf's conventions off a sheet, whose documents may be very long or very short."""

import copy
import math
from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from vsem_ref.catalogue.tfidf import measure, shapes
from vsem_ref.catalogue.tfidf.conventions import LIBRARIES
from vsem_ref.catalogue.tfidf.corpus import Term
from vsem_ref.catalogue.tfidf.shapes import Sample
from vsem_ref.oracle.definition import Conventions
from vsem_ref.workflows.audit.arrays import evenly
from vsem_ref.workflows.audit.weights import bm25
from vsem_ref.workflows.audit.weights.corpora import Documents
from vsem_ref.workflows.audit.weights.sheet import Sheet

DOCUMENTS = 60  # of each of two sorts, among which the catalogue finds the few that tell the most
LONGEST = 100  # terms. It weighs those few some thousands of times.
MOST_TRIED, MOST_KEPT = 10_000, 200  # mixtures. So many take about a second to try.


def likeliest(sheet: Sheet, documents: Documents) -> list[Conventions]:
    """Whole conventions, the likeliest first."""
    whole = list(_samples(sheet, documents))
    samples = list(map(_shortened, whole))
    for_tf = shapes.TF.telling(samples)[: measure.SIFTED_ON]
    for_idf = shapes.IDF.telling(samples)[: measure.SIFTED_ON]
    # In a small sheet, a part may show no shape. Any of its forms may then be the one.
    tfs, idfs = measure.known_tfs(for_tf), measure.known_idfs(for_idf)
    tfs = measure.fitting(shapes.TF, tfs, for_tf, measure.CLOSE) if for_tf else tfs
    idfs = measure.fitting(shapes.IDF, idfs, for_idf, measure.CLOSE) if for_idf else idfs
    found = [
        *_with_norms(_pairs(bm25.fitting(sheet, documents), idfs)),
        *measure.likeliest(samples),
    ]
    if any(len(sample.weights) > LONGEST for sample in whole):
        # The catalogue's ranking may miss a normalisation, which a shortened document cannot show.
        return [*found, *_with_norms(_pairs(tfs, idfs))]
    if (for_tf and for_idf) or any(_gives(c, samples) for c in [*LIBRARIES.values(), *found]):
        return found
    in_proportion = [c for c in _pairs(tfs, idfs) if _gives(c, samples, up_to_a_factor=True)]
    right = (chosen for chosen in _with_norms(in_proportion) if _gives(chosen, samples))
    return [*islice(right, MOST_KEPT), *found]


def _pairs(tfs: list[Conventions], idfs: list[Conventions]) -> list[Conventions]:
    return [idf | tf for tf, idf in product(tfs, idfs)]


def _with_norms(pairs: list[Conventions]) -> Iterator[Conventions]:
    """The usual normalisations come first."""
    mixtures = (pair | norm for norm, pair in product(measure.known_norms(), pairs))
    return islice(mixtures, MOST_TRIED)


def _gives(chosen: Conventions, samples: list[Sample], up_to_a_factor: bool = False) -> bool:
    steps = measure.steps_of(chosen)
    for sample in samples:
        expected = list(sample.factors(steps).weights().values())
        actual = list(sample.weights.values())
        if any(actual):
            factor = shapes.factor(expected, actual, measure.CLOSE)
            if not (factor and (up_to_a_factor or abs(factor - 1) < measure.CLOSE)):
                return False
    return True


def _samples(sheet: Sheet, documents: Documents) -> Iterator[Sample]:
    corpus = copy.copy(documents.corpus)  # A df of 0 has no value under most of the idfs.
    corpus.df = {term: df for term, df in corpus.df.items() if df}
    with_repeats = evenly(sheet.rows_of(sheet.counts > 1), DOCUMENTS)  # Only they show a tf.
    for row in np.union1d(with_repeats, evenly(sheet.rows_with_cells, DOCUMENTS)).tolist():
        bag, cells = documents.bags[row], sheet.cells_of(row)
        counted = sheet.weights[cells[sheet.counts[cells] > 0]].tolist()
        weights = {term: weight for term, weight in zip(bag, counted) if term in corpus.df}
        if weights and all(map(math.isfinite, weights.values())):
            yield Sample(corpus, bag, weights)


def _shortened(sample: Sample) -> Sample:
    """With few of its terms. It stays as long: the other tokens go to terms that have no idf."""
    corpus, counts, weights = sample
    if len(weights) <= LONGEST:
        return sample
    by_weight = sorted(weights, key=lambda term: abs(weights[term]))
    terms = [by_weight[i] for i in evenly(np.arange(len(weights)), LONGEST)]
    kept = np.array([weights[term] for term in terms])
    for order in 1, 2:  # What is normalised must still be so.
        if abs(np.linalg.norm(list(weights.values()), order) - 1) < measure.CLOSE:
            kept /= np.linalg.norm(kept, order)
    short: dict[Term, float] = {term: counts[term] for term in terms}
    rest = sum(counts.values()) - sum(short.values())
    share = max(*counts.values(), rest / LONGEST)  # If it can be, the highest count is kept too.
    for start in np.arange(0, rest, share).tolist():
        short["other", start] = min(share, rest - start)
    return Sample(corpus, short, dict(zip(terms, kept.tolist())))
