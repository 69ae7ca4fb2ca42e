"""The mistakes that people make in a tf-idf."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, combinations
from operator import add, itemgetter, truediv

from vsem_ref.catalogue.counts.tokens import INHERITED
from vsem_ref.catalogue.shared.arithmetic import distinct, fails_unless, wrap
from vsem_ref.catalogue.shared.faults import (
    LOST_DIGITS,
    NEGATED,
    changed,
    each_changed,
    narrow_counts,
)
from vsem_ref.catalogue.tfidf import forms
from vsem_ref.catalogue.tfidf.corpus import Bag, Corpus, Counts, Term, Weights
from vsem_ref.catalogue.tfidf.model import Documents, Steps
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.vectors import norm
from vsem_ref.oracle.definition import Args, Fault, Variant
from vsem_ref.oracle.definition.values import listed


def _with_df(count: Callable[[Corpus], Counts]) -> Steps:
    once = lru_cache(maxsize=1)(count)  # It is asked for with each document.
    return Steps(df=lambda corpus, counts: once(corpus))


def _each_df(change: Callable[[float], float]) -> Steps:
    return _with_df(lambda corpus: {term: change(df) for term, df in corpus.df.items()})


def _by_substring(corpus: Corpus) -> Counts:
    df: Counter[Term] = Counter()
    for bag in corpus.bags:
        words = map(str, bag)
        df.update({w[i:j] for w in words for i, j in combinations(range(len(w) + 1), 2)})
    return df


@lru_cache(maxsize=1)
def _dfs_so_far(corpus: Corpus) -> dict[int, Counts]:
    """For the id of each bag, the dfs that have been counted when it is reached."""
    df: Counter[Term] = Counter()
    found: dict[int, Counts] = {}
    for bag in corpus.bags:
        df.update(bag.keys())
        found[id(bag)] = {term: df[term] for term in bag}
    return found


def _without_document(place: int, least: int, corpus: Corpus) -> Counts:
    return {term: max(least, df - (term in corpus.bags[place])) for term, df in corpus.df.items()}


def _in_whole_numbers(steps: Steps) -> Steps:
    return replace(steps, log_ratio=lambda a, b: steps.log_ratio(a // b, 1))


def _idf_of(ratio: Callable[[float, float], float], plus: int) -> Steps:
    return Steps(idf=lambda n, df, log: log(ratio(n, df), 1) + plus)


def _once_per_token(steps: Steps) -> Steps:
    return replace(steps, tf=lambda c, d, dials: c * steps.tf(c, d, dials))


def _in_bm25(relative_length: Callable[[Bag], float]) -> Variant[Steps]:
    def change(steps: Steps) -> Steps:
        return replace(steps, dials=steps.dials._replace(relative_length=relative_length))

    return Variant(wrap=change)


def _squared_norm(steps: Steps) -> Steps:
    return replace(steps, norm=lambda w, d: steps.norm(w, d) ** 2)


def _by_column(rows: list[Weights]) -> list[Weights]:
    columns = defaultdict(list)
    for term, weight in chain.from_iterable(row.items() for row in rows):
        columns[term].append(weight)
    lengths = {term: norm(column) or 1 for term, column in columns.items()}
    return [{term: weight / lengths[term] for term, weight in row.items()} for row in rows]


def _as_a_whole(rows: list[Weights]) -> list[Weights]:
    length = norm([weight for row in rows for weight in row.values()]) or 1
    return [{term: weight / length for term, weight in row.items()} for row in rows]


def _not_empty(document: Document) -> Document:
    fails_unless(document)
    return document


def _without_empty(documents: Documents) -> Documents:
    return [document for document in documents if document]


def _with_empty_rows(args: Args, answer: object) -> object:
    documents, rows = args["documents"], listed(answer)
    fails_unless(len(rows) == len(_without_empty(documents)))
    rest = iter(rows)
    return [next(rest) if document else {} for document in documents]


def _distinct_documents(documents: Documents) -> Sequence[Document]:
    return distinct(map(tuple, documents))


def _inherited_is_nan(steps: Steps) -> Steps:
    def df(corpus: Corpus, counts: Counts) -> Counts:
        right = steps.df(corpus, counts)
        return {term: math.nan if term == INHERITED else right[term] for term in counts}

    return replace(steps, df=df)


def _inherited_is_lost(rows: list[Weights]) -> list[Weights]:
    return [row | {INHERITED: 0.0} if INHERITED in row else row for row in rows]


_BRACKETS: list[Callable[[float, float], float]] = [
    lambda n, df: n + 1 / df + 1,
    lambda n, df: 1 + n + df,
    lambda n, df: n + df,
    lambda n, df: (n + 1) / df + 1,
]
_SCALED_UP = 1e-5  # Dividing by a short column magnifies the errors that the bound allows for.

OF_IDF: list[Fault[Steps]] = [
    Fault(
        "integer-division",
        "N/df is an integer division.",
        "Divide in floating point.",
        Variant(wrap=_in_whole_numbers),
    ),
    Fault(
        "collection-frequency",
        "df counts every occurrence of a term, not the documents that hold it.",
        "Count each term once per document.",
        _with_df(lambda corpus: corpus.occurrences),
    ),
    Fault(
        "df-not-counted",
        "The weight does not change with df: it is 0 or 1 for every term.",
        "Add 1 to a term's df for each document that holds it.",
        _each_df(lambda df: 1),
        _each_df(lambda df: math.ulp(0)),  # As good as 0, and N / df is then ∞, as in NumPy.
    ),
    Fault(
        "wrong-corpus-size",
        "N is one off, or counts terms, tokens or only the distinct documents.",
        "Let N be the number of documents.",
        Steps(n=lambda corpus, n: n - 1),
        Steps(n=lambda corpus, n: max(1, n - 1)),
        Steps(n=lambda corpus, n: n + 1),
        Steps(n=lambda corpus, n: len(corpus.df)),
        Steps(n=lambda corpus, n: corpus.tokens),
        Steps(n=lambda corpus, n: len({tuple(bag.items()) for bag in corpus.bags})),
    ),
    Fault(
        "duplicate-documents-merged",
        "Equal documents count once in N and df.",
        "Count documents by position, not by content.",
        Steps(counted=_distinct_documents),
    ),
    Fault(
        "substring-match",
        "A term counts as present when it is part of another token.",
        "Compare whole tokens.",
        _with_df(_by_substring),
    ),
    Fault(
        "running-df",
        "df counts only the documents read so far.",
        "Count df over the whole corpus before weighing.",
        Steps(df=lambda corpus, counts: _dfs_so_far(corpus)[id(counts)]),
    ),
    Fault(
        "df-misses-a-document",
        "The count of df skips the first or the last document.",
        "Count over all documents.",
        *(_with_df(partial(_without_document, i, least)) for least in (1, 0) for i in (0, -1)),
    ),
    Fault(
        "df-overflow",
        "df is kept in an 8-bit integer, and wraps around.",
        "Count in 64-bit integers.",
        *(_each_df(partial(wrap, bits=8, signed=signed)) for signed in (False, True)),
    ),
    Fault(
        "idf-without-log",
        "idf is the bare ratio N/df.",
        "Take its logarithm.",
        Steps(log_ratio=truediv),
    ),
    Fault(
        "idf-bracket",
        "A bracket is missing in the idf.",
        "Write log(N / df), or log((N + 1) / (df + 1)).",
        *(_idf_of(ratio, plus) for plus in (0, 1) for ratio in _BRACKETS),
        Steps(idf=lambda n, df, log: log(n, 1) / df),
        Steps(idf=lambda n, df, log: log(n, 1) / log(df, 1)),
    ),
]
OF_TF: list[Fault[Steps]] = [
    Fault(
        "tf-without-one",
        "tf is log(count), so a term that occurs once weighs nothing.",
        "Use log(count + 1).",
        Steps(tf=lambda c, d, dials: dials.log(c)),
    ),
    Fault(
        "weight-added-per-token",
        "A term's weight is added once for each of its occurrences.",
        "Loop over the distinct terms.",
        Variant(wrap=_once_per_token),
    ),
    Fault(
        "tf-bracket",
        "A bracket is misplaced in the tf.",
        "Write log(count + 1).",
        Steps(tf=lambda c, d, dials: dials.log(c + 1) + 1),
        Steps(tf=lambda c, d, dials: c + 1),
    ),
    Fault(
        "tf-over-distinct-terms",
        "The count is divided by the number of distinct terms.",
        "Divide by the number of tokens, or not at all.",
        Steps(tf=lambda c, d, dials: c / len(d.counts)),
    ),
    Fault(
        "tf-from-corpus",
        "tf counts the term in the whole corpus.",
        "Count it in the one document.",
        Steps(counts=lambda corpus, counts: {term: corpus.occurrences[term] for term in counts}),
    ),
    Fault(
        "repeats-lost",
        "Each term counts once in a document, however often it occurs.",
        "Count the tokens before making them a set.",
        Steps(store=lambda c: 1),
    ),
    Fault(
        "count-off-by-one",
        "Every count is one too high or too low.",
        "Start each count at 0, and add 1 for each token.",
        Steps(store=lambda c: c + 1),
        Steps(store=lambda c: c - 1),
    ),
    Fault(
        "bm25-query-length",
        "BM25 takes the query's length, which is 1 here, for the document's.",
        "Divide the number of tokens in the document by their mean.",
        _in_bm25(lambda d: 1 / d.mean(d.corpus.tokens)),
    ),
    Fault(
        "bm25-length-in-terms",
        "BM25 takes a document's number of distinct terms for its length.",
        "Count its tokens, with their repeats.",
        _in_bm25(lambda d: len(d.counts) / d.mean(d.corpus.tokens)),
        _in_bm25(lambda d: len(d.counts) / d.mean(d.corpus.cells)),
    ),
    Fault(
        "bm25-mean-length",
        "BM25's mean length is a total, or is rounded down, or is not the divisor.",
        "Divide a document's length by tokens / documents, in floating point.",
        _in_bm25(lambda d: d.length / d.corpus.tokens),
        _in_bm25(lambda d: d.length / (d.corpus.tokens // d.documents)),
        _in_bm25(lambda d: d.length),
        _in_bm25(lambda d: 1 / forms.over_the_mean(d)),
    ),
]
OF_THE_WHOLE: list[Fault[Steps]] = [
    Fault(
        "empty-documents-dropped",
        "Empty documents are missing from the result, so later ones move up.",
        "Give each an empty mapping.",
        changed("documents", _without_empty),
        Variant(undo=_with_empty_rows),
    ),
    Fault(
        "empty-document-fails",
        "An empty document causes an error.",
        "Give it no weights, and count it in N.",
        each_changed("documents", _not_empty),
    ),
    Fault(
        "dropped-token",
        "The first or the last token of each document is lost.",
        "Loop over all the tokens.",
        each_changed("documents", itemgetter(slice(-1))),
        each_changed("documents", itemgetter(slice(1, None))),
    ),
    Fault(
        "document-truncated",
        "Tokens past a fixed length are left out.",
        "Read each document to its end.",
        *(
            each_changed("documents", itemgetter(slice(n)))
            for n in (100, 128, 255, 256, 500, 512, 1000, 1024, 2048, 4096, 65535, 65536)
        ),
    ),
    Fault(
        "tf-idf-not-multiplied",
        "tf and idf are added or divided, or one is applied twice.",
        "Multiply tf by idf, once.",
        Steps(times=add),
        Steps(times=truediv),
        Steps(times=lambda tf, idf: tf * idf * idf),
    ),
    Fault(
        "norm-without-root",
        "Weights are divided by their sum of squares.",
        "Take its root.",
        Variant(wrap=_squared_norm),
    ),
    Fault(
        "norm-on-wrong-axis",
        "Each term's column, or the whole table, is scaled to length 1.",
        "Take the norm of each document.",
        Variant(Steps(finish=_by_column), margin=_SCALED_UP),
        Variant(Steps(finish=_as_a_whole), margin=_SCALED_UP),
    ),
    Fault(
        "zero-document-nan",
        "A document whose weights are all 0 is divided by its zero norm.",
        "Leave such a document as it is.",
        Steps(of_zero=math.nan),
    ),
    Fault(
        "reserved-word",
        "The token `constructor` meets the member that every JavaScript object inherits.",
        "Count in a Map, or in Object.create(null).",
        Variant(wrap=_inherited_is_nan),
        Steps(finish=_inherited_is_lost),
    ),
]
FAULTS = [
    *OF_IDF,
    *OF_TF,
    *OF_THE_WHOLE,
    *narrow_counts(lambda store: Steps(store=store)),
    NEGATED,
    *LOST_DIGITS,
]
