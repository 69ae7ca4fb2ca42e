"""A sheet's rows as bags of terms, and the corpus that they are weighed against."""

from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from vsem_ref.catalogue.tfidf.corpus import Corpus, Counts, Term
from vsem_ref.files.matrices import Matrix
from vsem_ref.workflows.audit.alignment import Names, turned, words
from vsem_ref.workflows.audit.arrays import Ints, cut_down, lines_in_use
from vsem_ref.workflows.audit.weights.layouts import check_counts
from vsem_ref.workflows.audit.weights.sheet import Sheet

LARGEST_EXACT = 2**53  # Above this, a float is whole only because it lacks the digits.


class Documents(NamedTuple):
    terms: Sequence[Term]  # for each column
    bags: Sequence[Counts]  # for each row
    corpus: Corpus
    notes: Sequence[str] = ()


def documents_of(sheet: Sheet, fit: Matrix | None) -> Documents | None:
    """None if the terms of the fitting corpus cannot be those of this sheet."""
    names = _distinct(sheet.layout.column_names)
    terms = _terms(names, sheet.columns_in_file)
    if not fit:
        bags = _bags(sheet.table, terms)
        return Documents(terms, bags, Corpus(bags, sheet.shape[0]))
    check_counts(fit, "the counts of --fit")
    like_the_counts = sheet.layout.turns.counts
    ways = [turned(fit, is_turned) for is_turned in (like_the_counts, not like_the_counts)]
    way = max(ways, key=lambda way: _shared(names, way))
    if _shared(names, way):
        return _fitted(sheet, terms, way, way.columns, "by name")
    for way in ways:
        if way.values.shape[1] == sheet.shape[1]:
            if sheet.layout.columns.places is not None:  # It is in the counts' order.
                names = sheet.layout.counts.columns
            return _fitted(sheet, terms, way, names, "by position")
    return None


def _fitted(sheet: Sheet, terms: Sequence[Term], fit: Matrix, names: Names, how: str) -> Documents:
    cells, (height, width) = fit.values, fit.values.shape
    rows, columns = lines_in_use(height, cells.row), lines_in_use(width, cells.col)
    corpus = Corpus(_bags(cut_down(cells, rows, columns), _terms(names, columns)), height)
    note = f"The idf was fitted on {height:,} other documents, whose terms were matched {how}."
    is_new = np.array([term not in corpus.df for term in terms]) & (sheet.table.sum(0) > 0)
    if is_new.any():
        # gensim leaves such terms out, and scikit-learn puts their df of 0 into its smoothed idf.
        weighed = sheet.weights[is_new[sheet.columns] & (sheet.counts > 0)] != 0
        are_kept = weighed.mean() > 1 / 2
        if are_kept:
            corpus.df = {**corpus.df, **dict.fromkeys(compress(terms, is_new), 0)}
        fate = "have a df of 0" if are_kept else "weigh nothing"
        note += f" They lack {is_new.sum():,} of the terms, which {fate}."
    return Documents(terms, _bags(sheet.table, terms), corpus, [note])


def _distinct(names: Names) -> Names:
    return names if names and len(set(names)) == len(names) else None


def _shared(names: Names, fit: Matrix) -> int:
    return len(set(names or ()).intersection(_distinct(words(fit.columns)) or ()))


def _terms(names: Names, columns: Ints) -> Sequence[Term]:
    return [names[j] for j in columns] if names else list(map(int, columns))


def _bags(table: csr_array, terms: Sequence[Term]) -> list[Counts]:
    # Millions of cells then share one object for each term, and one for each small count.
    keys, counts = np.array(terms, object)[table.indices], table.data
    if counts.max() < LARGEST_EXACT and (counts == counts.round()).all():
        counts = counts.astype(np.int64)
    return [
        dict(zip(keys[start:stop].tolist(), counts[start:stop].tolist()))
        for start, stop in pairwise(table.indptr.tolist())
    ]
