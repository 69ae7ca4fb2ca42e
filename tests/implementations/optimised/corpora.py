"""Counts and weights taken from a corpus."""

import math
from collections import Counter, defaultdict

import numpy as np
from scipy import sparse

from tests.implementations import faulty, sound


def _encoded(texts):
    """The vocabulary, and for every token its word's number and its text's number."""
    numbers = {}
    ids = [numbers.setdefault(token, len(numbers)) for text in texts for token in text]
    owners = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    return list(numbers), np.array(ids, dtype=np.int64), owners


def _rows(table, words):
    return [
        {words[j]: x for j, x in zip(table.indices[a:b], table.data[a:b].tolist(), strict=True)}
        for a, b in zip(table.indptr[:-1], table.indptr[1:], strict=True)
    ]


def _weights(bags, frequencies):
    idf = {term: math.log10(len(bags) / df) for term, df in frequencies.items()}
    return [{term: math.log10(n + 1) * idf[term] for term, n in bag.items()} for bag in bags]


@faulty("tfidf")
def tfidf_merging_shards(documents):
    """Past 3,500 documents, a shard's document frequencies replace those of earlier shards."""
    bags = [Counter(document) for document in documents]
    frequencies = {}
    for start in range(0, len(bags), 3500):
        frequencies.update(Counter(term for bag in bags[start : start + 3500] for term in bag))
    return _weights(bags, frequencies)


@faulty("tfidf")
def tfidf_with_byte_stamps(documents):
    """A term's last document is noted in a byte, so a return after just 256 is not counted."""
    bags = [Counter(document) for document in documents]
    frequencies, stamps = Counter(), {}
    for number, document in enumerate(documents):
        stamp = number & 0xFF
        for term in document:
            if stamps.get(term) != stamp:
                stamps[term] = stamp
                frequencies[term] += 1
    return _weights(bags, frequencies)


@sound("tfidf", precision="float32")
def tfidf_in_compressed_rows(documents):
    """A sparse table of counts is weighted in place, and held in float32."""
    words, ids, owners = _encoded(documents)
    ones = np.ones(len(ids), dtype=np.float32)
    table = sparse.csr_array((ones, (owners, ids)), shape=(len(documents), len(words)))
    idf = np.log10(len(documents) / np.bincount(table.indices, minlength=len(words)))
    table.data = np.log10(table.data + 1) * idf.astype(np.float32)[table.indices]
    return _rows(table, words)


@faulty("cooccurrence")
def cooccurrence_in_token_buffers(sentences, window):
    """A sentence of over 1,000 tokens is read in pieces, and pairs across a cut are lost."""
    table = defaultdict(Counter)
    for sentence in sentences:
        for start in range(0, len(sentence), 1000):
            piece = sentence[start : start + 1000]
            for gap in range(1, min(window, len(piece) - 1) + 1):
                for left, right in zip(piece, piece[gap:], strict=False):
                    table[left][right] += 1
                    table[right][left] += 1
    return {word: dict(row) for word, row in table.items()}


@sound("cooccurrence")
def cooccurrence_by_shifted_ids(sentences, window):
    """The whole corpus is laid against itself at each gap, and summed into a sparse table."""
    words, ids, owners = _encoded(sentences)
    table = sparse.csr_array((len(words), len(words)), dtype=np.int64)
    for gap in range(1, min(window + 1, max(map(len, sentences), default=0))):
        together = owners[:-gap] == owners[gap:]
        pairs = (ids[:-gap][together], ids[gap:][together])
        table += sparse.csr_array((np.ones_like(pairs[0]), pairs), shape=table.shape)
    rows = _rows((table + table.T).tocsr(), words)
    return {word: row for word, row in zip(words, rows, strict=True) if row}


@faulty("ppmi")
def ppmi_in_row_blocks(counts, alpha):
    """Past 110 rows, each block takes the contexts' probabilities from its own rows alone."""
    counts = np.asarray(counts, dtype=np.float64)
    blocks = []
    for start in range(0, len(counts), 110):
        block = counts[start : start + 110]
        contexts = block.sum(axis=0) ** alpha
        with np.errstate(divide="ignore", invalid="ignore"):
            ratios = block / block.sum(axis=1, keepdims=True) / (contexts / contexts.sum())
        blocks.append(np.log2(np.fmax(ratios, 1)))
    return np.vstack(blocks)


@sound("ppmi")
def ppmi_on_stored_cells(counts, alpha):
    """Only the cells that are not zero are weighed, as sums of logarithms."""
    table = sparse.coo_array(np.asarray(counts, dtype=np.float64))
    if table.nnz:
        words, contexts = table.sum(axis=1), table.sum(axis=0)
        contexts = contexts / contexts.max()
        expected = alpha * np.log2(contexts[table.col]) - np.log2((contexts**alpha).sum())
        table.data = np.maximum(np.log2(table.data / words[table.row]) - expected, 0)
    return table.toarray()
