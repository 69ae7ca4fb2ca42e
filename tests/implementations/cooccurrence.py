"""Subjects for `cooccurrence`."""

from collections import Counter, defaultdict, deque

import numpy as np
from scipy import sparse

from . import faulty, sound, variant


def _count(sentences, left, right, weight=lambda _sentence, _i, _j: 1):
    table = defaultdict(Counter)
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j in range(max(0, i - left), min(len(sentence), i + right + 1)):
                if j != i:
                    table[word][sentence[j]] += weight(sentence, i, j)
    return _plain(table)


def _plain(table):
    return {word: dict(row) for word, row in table.items()}


def _indexed(sentences):
    words = sorted({word for sentence in sentences for word in sentence})
    index = {word: i for i, word in enumerate(words)}
    return words, [np.array([index[word] for word in sentence], int) for sentence in sentences]


def _named(words, matrix):
    return {word: dict(zip(words, matrix[i], strict=True)) for i, word in enumerate(words)}


@sound("cooccurrence")
def nested_loops(sentences, window):
    return _count(sentences, window, window)


@sound("cooccurrence")
def look_back_and_mirror(sentences, window):
    table = defaultdict(Counter)
    for sentence in sentences:
        recent = deque(maxlen=window)
        for word in sentence:
            for earlier in recent:
                table[word][earlier] += 1
                table[earlier][word] += 1
            recent.append(word)
    return _plain(table)


@sound("cooccurrence")
def dense_by_offset(sentences, window):
    words, rows = _indexed(sentences)
    matrix = np.zeros((len(words), len(words)))
    for row in rows:
        for offset in range(1, min(window + 1, len(row))):
            np.add.at(matrix, (row[:-offset], row[offset:]), 1)
    return _named(words, matrix + matrix.T)


@sound("cooccurrence")
def sparse_band_product(sentences, window):
    words, rows = _indexed(sentences)
    matrix = np.zeros((len(words), len(words)), int)
    for row in filter(len, rows):
        size = len(row)
        offsets = range(-min(window, size - 1), min(window, size - 1) + 1)
        band = sparse.diags([float(d != 0) for d in offsets], offsets, shape=(size, size))
        one_hot = sparse.identity(len(words), format="csr")[row]
        matrix += (one_hot.T @ band @ one_hot).toarray().astype(int)
    return _named(words, matrix)


@variant("cooccurrence")
def glove_weights(sentences, window):
    """A pair at distance d adds 1/d."""
    return _count(sentences, window, window, lambda _, i, j: 1 / abs(i - j))


@variant("cooccurrence")
def word2vec_weights(sentences, window):
    """A pair at distance d adds (window - d + 1)/window, the mean of a shrinking window."""
    return _count(sentences, window, window, lambda _, i, j: (window - abs(i - j) + 1) / window)


@faulty("cooccurrence")
def short_on_the_right(sentences, window):
    """The window reaches one token less to the right."""
    return _count(sentences, window, window - 1)


@faulty("cooccurrence")
def sentences_joined(sentences, window):
    """The window runs across the ends of sentences."""
    return _count([[word for sentence in sentences for word in sentence]], window, window)


@variant("cooccurrence")
def one_triangle(sentences, window):
    """Keeps a cell only if the word does not sort after the context."""
    return _count(sentences, window, window, lambda s, i, j: int(s[i] <= s[j]))


@variant("cooccurrence")
def same_word_skipped(sentences, window):
    """Leaves out the centre by comparing words, not positions."""
    return _count(sentences, window, window, lambda s, i, j: int(s[i] != s[j]))


@faulty("cooccurrence")
def first_token_never_context(sentences, window):
    """Tests j > 0 instead of j >= 0 for the context's position."""
    return _count(sentences, window, window, lambda _s, _i, j: int(j > 0))


@faulty("cooccurrence")
def negative_slice_start(sentences, window):
    """The left slice starts at i - window even when that is negative and counts from the end."""
    table = defaultdict(Counter)
    for sentence in sentences:
        for i, word in enumerate(sentence):
            table[word].update(sentence[i - window : i] + sentence[i + 1 : i + window + 1])
    return _plain(table)


@faulty("cooccurrence")
def repeated_index_lost(sentences, window):
    """Adds through an index array, so a pair counts once per sentence and offset."""
    words, rows = _indexed(sentences)
    matrix = np.zeros((len(words), len(words)))
    for row in rows:
        for offset in range(1, min(window + 1, len(row))):
            matrix[row[:-offset], row[offset:]] += 1
    return _named(words, matrix + matrix.T)


@faulty("cooccurrence")
def byte_counts(sentences, window):
    """Counts wrap at 256."""
    table = _count(sentences, window, window)
    return {word: {other: n % 256 for other, n in row.items()} for word, row in table.items()}


@faulty("cooccurrence")
def glove_signed_distance(sentences, window):
    """Weighs by 1/distance, but forgets the absolute value."""
    return _count(sentences, window, window, lambda _, i, j: 1 / (j - i))
