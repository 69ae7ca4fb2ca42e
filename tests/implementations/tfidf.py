"""Subjects for `tfidf`."""

import math
from collections import Counter, defaultdict

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from . import faulty, sound, variant


def _log_tf(count, _bag):
    return math.log10(count + 1)


def _raw_tf(count, _bag):
    return count


def _share_tf(count, bag):
    return count / sum(bag.values())


def _log_idf(n, df):
    return math.log10(n / df)


def _ln_idf(n, df):
    return math.log(n / df)


def _smooth_idf(n, df):
    return math.log((n + 1) / (df + 1)) + 1


def _frequencies(documents):
    return Counter(term for document in documents for term in set(document))


def _weigh(documents, tf=_log_tf, idf=_log_idf, n=None, df=None):
    n = len(documents) if n is None else n
    df = _frequencies(documents) if df is None else df
    return [
        {term: tf(count, bag) * idf(n, df[term]) for term, count in bag.items()}
        for bag in map(Counter, documents)
    ]


def _unit_rows(rows):
    lengths = [math.hypot(*row.values()) or 1 for row in rows]
    return [
        {term: weight / length for term, weight in row.items()}
        for row, length in zip(rows, lengths, strict=True)
    ]


def _named(vectorizer, matrix):
    terms = vectorizer.get_feature_names_out()
    return [dict(zip(terms, row, strict=True)) for row in matrix]


def _dense(documents, dtype):
    vectorizer = CountVectorizer(analyzer=list, dtype=dtype)
    counts = vectorizer.fit_transform(documents).toarray()
    df = (counts > 0).sum(axis=0).astype(dtype)
    return _named(vectorizer, np.log10(counts + 1) * np.log10(dtype(len(documents)) / df))


@sound("tfidf")
def counters(documents):
    return _weigh(documents)


@sound("tfidf")
def log_differences(documents):
    return _weigh(
        documents,
        lambda count, _: math.log1p(count) / math.log(10),
        lambda n, df: (math.log(n) - math.log(df)) / math.log(10),
    )


@sound("tfidf")
def inverted_index_without_zeros(documents):
    postings = defaultdict(Counter)
    for number, document in enumerate(documents):
        for term in document:
            postings[term][number] += 1
    rows = [{} for _ in documents]
    for term, found in sorted(postings.items()):
        if idf := -math.log10(len(found) / len(documents)):
            for number, count in found.items():
                rows[number][term] = idf * math.log10(1 + count)
    return rows


@sound("tfidf")
def dense_with_zeros(documents):
    return _dense(documents, np.float64)


@sound("tfidf", precision="float32")
def single_precision(documents):
    return _dense(documents, np.float32)


def _scikit_learn(documents, **options):
    vectorizer = TfidfVectorizer(analyzer=list, **options)
    return _named(vectorizer, vectorizer.fit_transform(documents).toarray())


@variant("tfidf")
def scikit_learn(documents):
    """Raw counts times ln((N+1)/(df+1)) + 1, then L2."""
    return _scikit_learn(documents)


@variant("tfidf")
def scikit_learn_sublinear_l1(documents):
    """1 + ln(count) times ln(N/df) + 1, then L1."""
    return _scikit_learn(documents, sublinear_tf=True, smooth_idf=False, norm="l1")


@variant("tfidf")
def gensim_default(documents):
    """Raw counts times log2(N/df), then L2."""
    return _unit_rows(_weigh(documents, _raw_tf, lambda n, df: math.log2(n / df)))


@variant("tfidf")
def nltk_text_collection(documents):
    """The count over the document's length, times ln(N/df)."""
    return _weigh(documents, _share_tf, _ln_idf)


@variant("tfidf")
def spark(documents):
    """Raw counts times ln((N+1)/(df+1))."""
    return _weigh(documents, _raw_tf, lambda n, df: math.log((n + 1) / (df + 1)))


@variant("tfidf")
def natural(documents):
    """Raw counts times 1 + ln(N/(df+1))."""
    return _weigh(documents, _raw_tf, lambda n, df: 1 + math.log(n / (df + 1)))


@variant("tfidf")
def lucene_classic(documents):
    """The root of the count over the document's length, times ln((N+1)/(df+1)) + 1."""
    return _weigh(documents, lambda count, bag: math.sqrt(_share_tf(count, bag)), _smooth_idf)


@variant("tfidf")
def one_plus_log(documents):
    """1 + log10(count) times log10(N/df), as in information retrieval textbooks."""
    return _weigh(documents, lambda count, _: 1 + math.log10(count))


@variant("tfidf")
def smart_atc(documents):
    """0.5 + 0.5 count / (largest count), times log2((N+1)/df), then L2."""
    rows = _weigh(
        documents,
        lambda count, bag: 0.5 + 0.5 * count / max(bag.values()),
        lambda n, df: math.log2((n + 1) / df),
    )
    return _unit_rows(rows)


@faulty("tfidf")
def integer_ratio(documents):
    """Rounds N/df down before the logarithm."""
    return _weigh(documents, idf=lambda n, df: math.log10(n // df))


@faulty("tfidf")
def spark_integer_ratio(documents):
    """Raw counts times ln((N+1)/(df+1)), but with the ratio rounded down."""
    return _weigh(documents, _raw_tf, lambda n, df: math.log((n + 1) // (df + 1)))


@faulty("tfidf")
def occurrences_as_df(documents):
    """Takes the number of occurrences in the corpus for df."""
    return _weigh(documents, df=Counter(term for document in documents for term in document))


@variant("tfidf")
def only_divisor_smoothed(documents):
    """Uses log10(N/(df+1)), so a term found in every document weighs less than nothing."""
    return _weigh(documents, idf=lambda n, df: math.log10(n / (df + 1)))


@faulty("tfidf")
def constructor_is_nan(documents):
    """The token `constructor` weighs NaN, as when counts are kept in a JavaScript object."""
    return [
        {term: math.nan if term == "constructor" else weight for term, weight in row.items()}
        for row in _weigh(documents)
    ]


@variant("tfidf")
def normalised_before_idf(documents):
    """Follows scikit-learn, but scales the counts to unit length before idf and not after."""
    return _weigh(documents, lambda count, bag: count / math.hypot(*bag.values()), _smooth_idf)


@faulty("tfidf")
def repeated_documents_in_n_only(documents):
    """Identical documents count once in df, but every time in N."""
    return _weigh(documents, df=_frequencies(set(map(tuple, documents))))


@variant("tfidf")
def empty_documents_not_counted(documents):
    """Leaves empty documents out of N."""
    return _weigh(documents, n=sum(map(bool, documents)))


@faulty("tfidf")
def empty_documents_dropped(documents):
    """Returns no row for an empty document, so later rows move up."""
    return [row for row in _weigh(documents) if row]


@faulty("tfidf")
def vocabulary_size_as_n(documents):
    """Takes the number of distinct terms for N."""
    return _weigh(documents, n=len(_frequencies(documents)))


@faulty("tfidf")
def misplaced_idf_bracket(documents):
    """Computes log10(N)/df for log10(N/df)."""
    return _weigh(documents, idf=lambda n, df: math.log10(n) / df)


@faulty("tfidf")
def smoothing_without_brackets(documents):
    """Follows scikit-learn, but writes N + 1/df + 1 for (N+1)/(df+1)."""
    return _unit_rows(_weigh(documents, _raw_tf, lambda n, df: math.log(n + 1 / df + 1) + 1))


@faulty("tfidf")
def share_of_distinct_terms(documents):
    """Follows NLTK, but divides the count by the number of distinct terms, not of tokens."""
    return _weigh(documents, lambda count, bag: count / len(bag), _ln_idf)


@faulty("tfidf")
def byte_counts(documents):
    """A term's count in a document wraps at 256."""
    return _weigh(documents, lambda count, _: math.log10(count % 256 + 1))
