"""Term weights and co-occurrence counts."""

import itertools
import math
from collections import Counter, defaultdict

import numpy as np
from scipy import sparse

from tests.implementations import faulty, sound, variant


def _vocabulary(texts):
    return sorted({t for text in texts for t in text})


def _labelled(rows, words):
    return [{w: float(x) for w, x in zip(words, row, strict=True) if x} for row in rows]


def _df(documents):
    return Counter(t for d in documents for t in set(d))


def _plain(c, n, df, d):
    return math.log10(c + 1) * math.log10(n / df)


def _weigh(documents, weight=_plain, df=None, n=None):
    df, n = df or _df(documents), n or len(documents)
    return [{t: weight(c, n, df[t], d) for t, c in Counter(d).items()} for d in documents]


def _scaled(rows, length=lambda values: math.hypot(*values)):
    return [{t: x / (length(row.values()) or 1) for t, x in row.items()} for row in rows]


def _smooth(c, n, df, d):
    return c * (math.log((n + 1) / (df + 1)) + 1)


@sound("tfidf")
def sparse_times_diagonal(documents):
    words = _vocabulary(documents)
    index = {w: j for j, w in enumerate(words)}
    table = sparse.dok_array((len(documents), len(words)))
    for i, document in enumerate(documents):
        for token in document:
            table[i, index[token]] += 1
    idf = sparse.diags_array(-np.log((table.tocsr() > 0).sum(0) / len(documents)))
    return _labelled((table.tocsr().log1p() @ idf).toarray() / math.log(10) ** 2, words)


@sound("tfidf", "float32")
def single_precision_term_matrix(documents):
    words = _vocabulary(documents)
    table = np.float32([[d.count(w) for w in words] for d in documents])
    idf = np.log10(np.float32(len(table))) - np.log10(np.sign(table).sum(0))
    return _labelled(np.log10(table + 1) * idf, words)


@sound("tfidf")
def sorted_postings(documents):
    rows = [{} for _ in documents]
    postings = sorted((t, i) for i, d in enumerate(documents) for t in d)
    for term, run in itertools.groupby(postings, key=lambda p: p[0]):
        hits = Counter(i for _, i in run)
        for i, c in hits.items():
            rows[i][term] = math.log((c + 1) ** math.log(len(rows) / len(hits), 10), 10)
    return rows


@sound("tfidf")
def telescoping_stream(documents):
    rows = [defaultdict(float) for _ in documents]
    df = _df(documents)
    for row, document in zip(rows, documents, strict=True):
        seen = Counter()
        for t in document:
            seen[t] += 1
            row[t] += math.log10(len(documents) / df[t]) * math.log10(1 + 1 / seen[t])
    return [dict(row) for row in rows]


@variant("tfidf")
def sublinear_smoothed_l1(documents):
    return _scaled(_weigh(documents, lambda c, *rest: _smooth(1 + math.log(c), *rest)), sum)


@variant("tfidf")
def augmented_with_decimal_idf(documents):
    return _weigh(
        documents, lambda c, n, df, d: (0.5 + 0.5 * c / max(map(d.count, d))) * math.log10(n / df)
    )


@variant("tfidf")
def relative_with_shifted_df(documents):
    return _weigh(documents, lambda c, n, df, d: c / len(d) * math.log2(n / (df + 1)))


@variant("tfidf")
def second_edition_log_tf(documents):
    return _weigh(documents, lambda c, n, df, d: (1 + math.log10(c)) * math.log10(n / df))


@faulty("tfidf")
def every_token_raises_df(documents):
    """Counts occurrences instead of documents for df."""
    return _weigh(documents, df=Counter(itertools.chain(*documents)))


@faulty("tfidf")
def ratio_in_integers(documents):
    """With raw counts and natural logarithms, divides N by df in integers."""
    return _weigh(documents, lambda c, n, df, d: c * math.log(n // df))


@faulty("tfidf")
def df_by_substring(documents):
    """Looks for the term in the joined text, so longer words that contain it raise df."""
    return _weigh(
        documents, df={t: sum(t in " ".join(d) for d in documents) for t in _df(documents)}
    )


@faulty("tfidf")
def smoothing_without_brackets(documents):
    """With relative frequencies, writes ln(N / 1 + df) for ln(N / (1 + df))."""
    return _weigh(documents, lambda c, n, df, d: c / len(d) * math.log(n / 1 + df))


@faulty("tfidf")
def n_is_vocabulary_size(documents):
    """Takes N from the wrong axis of the table: the number of terms."""
    return _weigh(documents, n=len(_df(documents)))


@variant("tfidf")
def empty_documents_vanish(documents):
    """Leaves empty documents out of N, as a grouped token table does."""
    return _weigh(documents, n=sum(map(bool, documents)))


@faulty("tfidf")
def weight_added_per_token(documents):
    """Loops over tokens instead of terms and adds the whole weight at each occurrence."""
    return _weigh(documents, lambda c, *rest: c * _plain(c, *rest))


@faulty("tfidf")
def object_as_counter(documents):
    """Counts in a JavaScript object, so inherited names such as constructor give NaN."""
    inherited = {"constructor", "toString", "valueOf", "hasOwnProperty"}
    return [{t: math.nan if t in inherited else x for t, x in r.items()} for r in _weigh(documents)]


@variant("tfidf")
def normalised_before_idf(documents):
    """With a smoothed idf, scales the counts to unit length before weighting instead of after."""
    return _weigh(
        documents, lambda c, n, df, d: _smooth(c, n, df, d) / math.hypot(*Counter(d).values())
    )


@faulty("tfidf")
def df_counted_so_far(documents):
    """Weighs each document in the pass that builds df, so later documents are not counted."""
    df, rows = Counter(), []
    for document in documents:
        df.update(set(document))
        rows += _weigh([document], df=df, n=len(documents))
    return rows


def _table(pairs):
    table = defaultdict(Counter)
    for word, context, weight in pairs:
        table[word][context] += weight
    return {word: dict(row) for word, row in table.items()}


def _span(s, i, window):
    return [j for j in range(max(0, i - window), min(len(s), i + window + 1)) if j != i]


def _count(sentences, window, span=_span, weight=lambda distance: 1):
    return _table(
        (w, s[j], weight(abs(i - j)))
        for s in sentences
        for i, w in enumerate(s)
        for j in span(s, i, window)
    )


@sound("cooccurrence")
def one_hot_band_product(sentences, window):
    words = _vocabulary(sentences)
    total = np.zeros((len(words), len(words)))
    for s in filter(None, sentences):
        hot = sparse.csr_array(np.array([[t == w for w in words] for t in s], float))
        gap = abs(np.subtract.outer(range(len(s)), range(len(s))))
        total += hot.T @ ((gap > 0) & (gap <= window)).astype(float) @ hot
    return dict(zip(words, _labelled(total, words), strict=True))


@sound("cooccurrence")
def running_bag(sentences, window):
    pairs = []
    for s in sentences:
        bag = Counter()
        for i, word in enumerate(s):
            pairs += [p for c, n in bag.items() if n for p in ((word, c, n), (c, word, n))]
            bag[word] += 1
            if i >= window:
                bag[s[i - window]] -= 1
    return _table(pairs)


@sound("cooccurrence")
def self_join_of_token_table(sentences, window):
    joined = (pair for s in sentences for pair in itertools.permutations(enumerate(s), 2))
    return _table((w, c, 1) for (i, w), (j, c) in joined if abs(i - j) <= window)


@sound("cooccurrence", "float32")
def convolved_indicators(sentences, window):
    pairs = []
    for s in filter(None, sentences):
        reach = min(window, len(s))
        kernel = np.float32([1] * reach + [0] + [1] * reach)
        for context in dict.fromkeys(s):
            near = np.convolve(np.float32([t == context for t in s]), kernel)[reach:]
            pairs += [(w, context, float(near[i])) for i, w in enumerate(s) if near[i]]
    return _table(pairs)


@variant("cooccurrence")
def harmonic_weights(sentences, window):
    return _count(sentences, window, weight=lambda distance: 1 / distance)


@variant("cooccurrence")
def expected_dynamic_window(sentences, window):
    return _count(sentences, window, weight=lambda distance: 1 - (distance - 1) / window)


@faulty("cooccurrence")
def right_end_excluded(sentences, window):
    """Forgets the + 1 at the end of the range, so the window is one short on the right."""
    return _count(sentences, window, lambda s, i, k: [j for j in _span(s, i, k) if j < i + k])


@faulty("cooccurrence")
def negative_slice_start(sentences, window):
    """Does not clamp the left slice at 0, so early words lose their left context."""

    def span(s, i, k):
        return [*range(len(s))[i - k : i], *range(len(s))[i + 1 : i + k + 1]]

    return _count(sentences, window, span)


@variant("cooccurrence")
def centre_skipped_by_value(sentences, window):
    """Skips the centre by comparing words instead of positions, so repeats are lost."""
    return _count(sentences, window, lambda s, i, k: [j for j in _span(s, i, k) if s[j] != s[i]])


@faulty("cooccurrence")
def position_by_index_lookup(sentences, window):
    """Finds a word's position with index(), so repeats reuse the first one's window."""
    return _count(sentences, window, lambda s, i, k: _span(s, s.index(s[i]), k))


@faulty("cooccurrence")
def history_never_cleared(sentences, window):
    """Keeps the buffer of recent words from one sentence to the next."""
    return _count([list(itertools.chain(*sentences))], window)


@faulty("cooccurrence")
def mirrored_twice(sentences, window):
    """With harmonic weights, scans both sides and also adds each pair's mirror image."""
    return _count(sentences, window, weight=lambda distance: 2 / distance)


@faulty("cooccurrence")
def first_token_never_context(sentences, window):
    """Checks the left bound with j > 0 instead of j >= 0."""
    return _count(sentences, window, lambda s, i, k: [j for j in _span(s, i, k) if j > 0])


@faulty("cooccurrence")
def fancy_index_increment(sentences, window):
    """Increments a row through an index array, so a word twice in one window adds only 1."""
    return _count(sentences, window, lambda s, i, k: {s[j]: j for j in _span(s, i, k)}.values())


@faulty("cooccurrence")
def update_replaces_counts(sentences, window):
    """Merges the sentences' tables with dict.update, which overwrites earlier counts."""
    total = {}
    for s in sentences:
        for word, row in _count([s], window).items():
            total.setdefault(word, {}).update(row)
    return total
