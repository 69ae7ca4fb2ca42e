"""Counts and weights over a corpus."""

import math
from collections import Counter, defaultdict
from itertools import chain

import numpy as np
from scipy import sparse

from tests.implementations import faulty, sound


def _encoded(texts):
    """The vocabulary, each token's number in it, and the number of each token's text."""
    codes = {}
    ids = np.array([codes.setdefault(token, len(codes)) for token in chain(*texts)], np.intp)
    owners = np.array([i for i, text in enumerate(texts) for _ in text], np.intp)
    return list(codes), ids, owners


def _weighed(bags, frequencies):
    idf = {term: math.log10(len(bags) / df) for term, df in frequencies.items()}
    return [{term: math.log10(n + 1) * idf[term] for term, n in bag.items()} for bag in bags]


def _pairs(tokens, window):
    for i, word in enumerate(tokens):
        for context in tokens[i + 1 : i + 1 + window]:
            yield word, context
            yield context, word


def _nested(counts):
    table = defaultdict(dict)
    for (word, context), count in counts.items():
        table[word][context] = count
    return dict(table)


@faulty("tfidf")
def tfidf_sharded(documents):
    """Past 2,500 documents, a shard's document frequencies replace those of the earlier shards."""
    bags = [Counter(document) for document in documents]
    frequencies = {}
    for start in range(0, len(bags), 2500):
        frequencies.update(Counter(chain.from_iterable(bags[start : start + 2500])))
    return _weighed(bags, frequencies)


@faulty("tfidf")
def tfidf_packed_postings(documents):
    """A posting has 10 bits for its count, which sticks at 1,023 repeats of a term."""
    postings = defaultdict(list)
    for i, document in enumerate(documents):
        for term, count in Counter(document).items():
            postings[term].append(i << 10 | min(count, 0x3FF))
    bags = [{} for _ in documents]
    for term, entries in postings.items():
        for entry in entries:
            bags[entry >> 10][term] = entry & 0x3FF
    return _weighed(bags, {term: len(entries) for term, entries in postings.items()})


@sound("tfidf")
def tfidf_csr(documents):
    """Weights are computed on the stored cells of one sparse matrix of counts."""
    terms, ids, owners = _encoded(documents)
    if not terms:
        return [{} for _ in documents]
    table = sparse.csr_array((np.ones(len(ids)), (owners, ids)), (len(documents), len(terms)))
    idf = np.log10(len(documents) / np.bincount(table.indices))
    weights = (np.log10(table.data + 1) * idf[table.indices]).tolist()
    names = [terms[i] for i in table.indices]
    spans = zip(table.indptr, table.indptr[1:])
    return [dict(zip(names[start:end], weights[start:end])) for start, end in spans]


@faulty("cooccurrence")
def cooccurrence_line_buffer(sentences, window):
    """A sentence is read in pieces of 1,000 tokens, and pairs that span a cut are lost."""
    counts = Counter()
    for sentence in sentences:
        for start in range(0, len(sentence), 1000):
            counts.update(_pairs(sentence[start : start + 1000], window))
    return _nested(counts)


@faulty("cooccurrence")
def cooccurrence_spilled(sentences, window):
    """The buffer spills at 18,000 distinct pairs but is not emptied, so it is counted again."""
    total, buffer, limit = Counter(), Counter(), 18_000
    for sentence in sentences:
        if len(buffer) >= limit:
            total.update(buffer)
            limit = len(buffer) + 18_000
        buffer.update(_pairs(sentence, window))
    total.update(buffer)
    return _nested(total)


@sound("cooccurrence")
def cooccurrence_shifted(sentences, window):
    """The whole corpus is paired with itself at each offset, as 64-bit keys."""
    words, ids, owners = _encoded(sentences)
    size, counts = len(words), Counter()
    for gap in range(1, min(window + 1, max(map(len, sentences), default=0))):
        inside = owners[:-gap] == owners[gap:]
        left, right = ids[:-gap][inside].astype(np.int64), ids[gap:][inside].astype(np.int64)
        keys, seen = np.unique([left * size + right, right * size + left], return_counts=True)
        counts.update(dict(zip(keys.tolist(), seen.tolist())))
    return _nested({(words[key // size], words[key % size]): n for key, n in counts.items()})


@faulty("ppmi")
def ppmi_row_blocks(counts, alpha):
    """Past 110 rows, each block of rows takes the contexts' shares from its own column sums."""
    counts = np.asarray(counts, float)
    blocks = []
    for block in np.split(counts, range(110, len(counts), 110)):
        smoothed = block.sum(axis=0) ** alpha
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = block / block.sum(axis=1, keepdims=True) / (smoothed / smoothed.sum())
            blocks.append(np.where(block > 0, np.maximum(np.log2(ratio), 0), 0))
    return np.concatenate(blocks)


@sound("ppmi")
def ppmi_nonzero_cells(counts, alpha):
    """Logarithms are taken only for the stored cells of a sparse table."""
    table = sparse.coo_array(np.asarray(counts, float))
    if table.nnz:
        rows, columns = table.sum(axis=1), table.sum(axis=0)
        smoothed = (columns / columns.max()) ** alpha
        ratio = table.data / rows[table.row] / (smoothed[table.col] / smoothed.sum())
        table.data = np.maximum(np.log2(ratio), 0)
    return table.toarray()
