"""Measuring BM25's k1 and b on a sheet.

The catalogue needs three terms of one df in a document, which short documents lack. But a sheet
has other pairs of weights whose ratio follows the ratio of their tfs, whatever the idf.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
import scipy.optimize

from vsem_ref.catalogue.tfidf import conventions as keys
from vsem_ref.catalogue.tfidf import measure
from vsem_ref.catalogue.tfidf.corpus import Bag
from vsem_ref.catalogue.tfidf.model import Steps, Weighting
from vsem_ref.oracle.definition import Conventions
from vsem_ref.workflows.audit.arrays import Floats, Ints, evenly
from vsem_ref.workflows.audit.weights.corpora import Documents
from vsem_ref.workflows.audit.weights.sheet import Sheet

MOST, FEWEST = 24, 4  # pairs. Three numbers are fitted, so three pairs would always fit.
FITS = 1e-3  # of a ratio of two weights, which may have few digits
EXACT = 1e-15
AS_GOOD = 10  # Round values of k1 and b are taken if they miss by no more than so many times.
STEPS = 40  # of the fit. One that is going to succeed takes about ten.


def fitting(sheet: Sheet, documents: Documents) -> list[Conventions]:
    """Each form of BM25's tf that fits, with its k1 and b. The roundest numbers come first."""
    cells = np.flatnonzero(np.isfinite(sheet.weights) & (sheet.weights != 0) & (sheet.counts > 0))
    for first, second in _of_two_terms(sheet, cells), _of_one_df(sheet, documents, cells):
        chosen = evenly(np.arange(len(first)), MOST)
        if found := list(_forms(sheet, documents, [*first[chosen], *second[chosen]])):
            return sorted(found, key=lambda form: len(f"{form['k1']} {form['b']}"))
    return []


def _of_two_terms(sheet: Sheet, cells: Ints) -> tuple[Ints, Ints]:
    """The commonest two, where a document holds both in different numbers. Its norm cancels."""
    columns = sheet.columns[cells]
    repeats = np.bincount(columns, weights=1 + (sheet.counts[cells] > 1), minlength=2)
    first, second = (cells[columns == column] for column in np.argsort(repeats)[-2:])
    _, i, j = np.intersect1d(sheet.rows[first], sheet.rows[second], return_indices=True)
    differ = sheet.counts[first[i]] != sheet.counts[second[j]]
    return first[i][differ], second[j][differ]


def _of_one_df(sheet: Sheet, documents: Documents, cells: Ints) -> tuple[Ints, Ints]:
    """In any two documents. Even a small sheet has such pairs, but a norm spoils them."""
    cells = evenly(cells, MOST**2)
    dfs = np.array([documents.corpus.df.get(documents.terms[j], 0) for j in sheet.columns[cells]])
    order = np.argsort(dfs, kind="stable")
    first, second = cells[order[:-1]], cells[order[1:]]
    telling = (np.diff(dfs[order]) == 0) & (sheet.weights[first] != sheet.weights[second])
    return first[telling], second[telling]


def _forms(sheet: Sheet, documents: Documents, cells: list[int]) -> Iterator[Conventions]:
    """`cells` has the first of each pair, and then the second of each."""
    if len(cells) < 2 * FEWEST:
        return
    corpus = documents.corpus
    sizes = keys.CORPUS_SIZE.usual if corpus.nonempty < corpus.size else ["all"]
    for lengths, size in product(keys.LENGTHS.usual, sizes):
        chosen: Conventions = {"tf": "bm25", "lengths": lengths, "corpus_size": size}
        weighting = Weighting(measure.steps_of(chosen | {"idf": "none"}), corpus)
        bags = [weighting.factors(documents.bags[row]).bag for row in sheet.rows[cells]]
        counted = list(zip(sheet.counts[cells].tolist(), bags))
        for tf in keys.BM25S:
            steps = measure.steps_of(chosen | {"tf": tf})
            if dials := _k1_and_b(partial(_misfits, steps, counted, sheet.weights[cells])):
                yield chosen | {"tf": tf} | dials


def _misfits(
    steps: Steps, counted: list[tuple[float, Bag]], weights: Floats, k1_and_b: Floats
) -> Floats:
    """With the tfs taken out, what is left of each pair is the same ratio of two idfs."""
    k1, b = k1_and_b.tolist()
    dials = steps.dials._replace(k1=k1, b=b)
    first, second = np.split(weights / [steps.tf(c, bag, dials) for c, bag in counted], 2)
    ratios: Floats = first / second
    return ratios / float(ratios[0]) - 1


def _k1_and_b(misfits: Callable[[Floats], Floats]) -> Conventions | None:
    usual, bounds = np.array([keys.K1.usual[0], keys.B.usual[0]]), (0, [keys.K1.most, keys.B.most])
    if not np.isfinite(misfits(usual)).all():
        return None
    best = scipy.optimize.least_squares(
        misfits, usual, bounds=bounds, gtol=EXACT, xtol=EXACT, max_nfev=STEPS
    )
    allowed = min(FITS, AS_GOOD * (np.abs(best.fun).max() + EXACT))
    for digits in measure.DIGITS:
        k1, b = rounded = best.x.round(digits)
        # At either end of its range, k1 gives a binary or a raw tf.
        if 0 < k1 < keys.K1.most and np.abs(misfits(rounded)).max() <= allowed:
            return {"k1": float(k1), "b": float(b)}
    return None
