"""Exhaustive searches for the nearest rows or words."""

import heapq

import numpy as np

from tests.implementations import faulty, sound


def _unit(rows, dtype=np.float64):
    rows = np.asarray(rows, dtype=np.float64)
    peaks = np.abs(rows).max(axis=-1, keepdims=True)
    rows = (rows / np.where(peaks > 0, peaks, 1)).astype(dtype)
    norms = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(norms > 0, norms, 1)


def _cosines(queries, vectors, dtype=np.float64):
    return _unit(queries, dtype) @ _unit(vectors, dtype).T


def _best(scores, k):
    """The columns of each row's k highest scores, best first, and those scores."""
    k = min(k, scores.shape[1])
    columns = np.argpartition(-scores, max(k - 1, 0), axis=1)[:, :k]
    kept = np.take_along_axis(scores, columns, axis=1)
    order = np.argsort(-kept, axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1), np.take_along_axis(kept, order, axis=1)


def _merged(parts, k):
    ids, scores = (np.hstack(side) for side in zip(*parts, strict=True))
    columns, scores = _best(scores, k)
    return np.take_along_axis(ids, columns, axis=1), scores


def _hits(indices, scores):
    return {"indices": indices, "scores": scores}


@faulty("top_k", precision="float32")
def top_k_short_ids(queries, vectors, k):
    """Row numbers are kept in 16 bits, and wrap from row 65,536."""
    ids, scores = _best(_cosines(queries, vectors, np.float32), k)
    return _hits(ids.astype(np.uint16), scores)


@faulty("top_k", precision="float32")
def top_k_segments_and_remainder(queries, vectors, k):
    """Past 12,000 rows, hits in the unfilled last segment get the previous segment's offset."""
    scores = _cosines(queries, vectors, np.float32)
    sealed = len(vectors) - len(vectors) % 12000
    parts, offset = [], 0
    for offset in range(0, sealed, 12000):
        ids, found = _best(scores[:, offset : offset + 12000], k)
        parts.append((ids + offset, found))
    if sealed < len(vectors):
        ids, found = _best(scores[:, sealed:], k)
        parts.append((ids + offset, found))
    return _hits(*_merged(parts, k))


@faulty("top_k")
def top_k_sorting_first_page(queries, vectors, k):
    """The right rows are selected, but for k over 320 only the first 320 are put in order."""
    scores = _cosines(queries, vectors)
    k = min(k, len(vectors))
    ids = np.sort(_best(scores, k)[0], axis=1)
    ranks = np.arange(min(k, 320))
    order = np.argpartition(-np.take_along_axis(scores, ids, axis=1), ranks, axis=1)
    ids = np.take_along_axis(ids, order, axis=1)
    return _hits(ids, np.take_along_axis(scores, ids, axis=1))


@faulty("top_k", precision="float32")
def top_k_shard_quotas(queries, vectors, k):
    """From 6,000 rows and k over 30, each of 6 shards gives too few of a cluster that it holds."""
    scores = _cosines(queries, vectors, np.float32)
    if len(vectors) < 6000:
        return _hits(*_best(scores, k))
    quota = min(k, max(30, k // 3))
    parts = []
    for rows in np.array_split(np.arange(len(vectors)), 6):
        ids, found = _best(scores[:, rows], quota)
        parts.append((rows[ids], found))
    return _hits(*_merged(parts, k))


@faulty("top_k")
def top_k_reusing_heaps(queries, vectors, k):
    """Past 750 queries, each new batch starts with the hits that the last batch left behind."""
    queries, vectors = _unit(queries), _unit(vectors)
    k = min(k, len(vectors))
    shape = (min(len(queries), 750), k)
    heap_ids, heap_scores = np.full(shape, -1), np.full(shape, -np.inf)
    indices, scores = [], []
    for start in range(0, len(queries), 750):
        fresh = _best(queries[start : start + 750] @ vectors.T, k)
        m = len(fresh[0])
        heap_ids[:m], heap_scores[:m] = _merged([fresh, (heap_ids[:m], heap_scores[:m])], k)
        indices += heap_ids[:m].tolist()
        scores += heap_scores[:m].tolist()
    return _hits(indices, scores)


@faulty("top_k", precision="float32")
def top_k_padded_index(queries, vectors, k):
    """Past 72 rows, the index is padded with zero rows, which beat any negative cosine."""
    index = _unit(vectors, np.float32)
    if len(index) > 72:
        index = np.pad(index, ((0, -len(index) % 8), (0, 0)))
    return _hits(*_best(_unit(queries, np.float32) @ index.T, min(k, len(vectors))))


_INDEX = {}


@faulty("top_k")
def top_k_fingerprinted_index(queries, vectors, k):
    """From 400 rows, an index is reused if its shape and its first and last rows are the same."""
    if len(vectors) < 400:
        return _hits(*_best(_cosines(queries, vectors), k))
    key = (len(vectors), tuple(vectors[0]), tuple(vectors[-1]))
    if key not in _INDEX:
        _INDEX.clear()
        _INDEX[key] = _unit(vectors)
    return _hits(*_best(_unit(queries) @ _INDEX[key].T, k))


@sound("top_k", precision="float32")
def top_k_running_merge(queries, vectors, k):
    """Blocks of 200 queries meet chunks of 5,000 rows, and merge each chunk's best as they go."""
    queries, vectors = _unit(queries, np.float32), _unit(vectors, np.float32)
    blocks = []
    for first in range(0, len(queries), 200):
        held = []
        for start in range(0, len(vectors), 5000):
            ids, found = _best(queries[first : first + 200] @ vectors[start : start + 5000].T, k)
            held = [_merged([*held, (ids + start, found)], k)]
        blocks += held
    return _hits(*(np.vstack(side) for side in zip(*blocks, strict=True)))


@sound("top_k", precision="float32", inputs="int8")
def top_k_int8_codes(queries, vectors, k):
    """Dot products of signed bytes are summed in 32 bits, then scaled by float32 norms."""
    queries, vectors = (np.asarray(x, dtype=np.int8) for x in (queries, vectors))

    def inverse_norms(codes):
        squares = np.einsum("ij,ij->i", codes, codes, dtype=np.int32)
        return 1 / np.sqrt(np.maximum(squares, 1).astype(np.float32))

    dots = np.einsum("id,jd->ij", queries, vectors, dtype=np.int32).astype(np.float32)
    return _hits(*_best(dots * inverse_norms(queries)[:, None] * inverse_norms(vectors), k))


@sound("top_k", precision="float16")
def top_k_half_index(queries, vectors, k):
    """Unit rows are stored as float16, and widened to float32 for the products."""
    index = _unit(vectors, np.float32).astype(np.float16)
    return _hits(*_best(_unit(queries, np.float32) @ index.astype(np.float32).T, k))


def _table(vectors, word, dtype=np.float64):
    words = list(vectors)
    rows, own = _unit(list(vectors.values()), dtype), words.index(word)
    if not rows[own].any():
        raise ValueError(f"{word!r} has a zero vector")
    return words, rows, own


@faulty("neighbours", precision="float32")
def neighbours_among_frequent_words(vectors, word, k):
    """Only the first 30,000 words of the vocabulary are ever searched."""
    words, rows, own = _table(vectors, word, np.float32)
    scores = rows[:30000] @ rows[own]
    order = np.argsort(-scores)[: k + 1]
    return [[words[i], float(scores[i])] for i in order if i != own][:k]


@faulty("neighbours")
def neighbours_masking_self_per_block(vectors, word, k):
    """Past 900 words, the query's place is masked in every block, and hides other words."""
    words, rows, own = _table(vectors, word)
    found = []
    for start in range(0, len(words), 900):
        scores = rows[start : start + 900] @ rows[own]
        order = np.argsort(-scores)[: k + 1]
        found += [[words[start + i], float(scores[i])] for i in order if i != own % 900]
    return sorted(found, key=lambda pair: -pair[1])[:k]


@faulty("neighbours")
def neighbours_partition_with_nans(vectors, word, k):
    """Past 150 words, zero vectors score NaN and take places in the partition, so hits are lost."""
    words, rows, own = _table(vectors, word)
    scores = np.where(rows.any(axis=1), rows @ rows[own], np.nan)
    shortlist = range(len(words))
    if len(words) > max(150, k + 1):
        shortlist = np.argpartition(scores, -k - 1)[-k - 1 :]
    found = [[words[i], float(scores[i])] for i in shortlist if i != own and scores[i] > -2]
    return sorted(found, key=lambda pair: -pair[1])[:k]


@sound("neighbours", precision="float32")
def neighbours_by_heap(vectors, word, k):
    """One float32 product scores all words, and a heap keeps the best of the non-zero ones."""
    words, rows, own = _table(vectors, word, np.float32)
    scores = (rows @ rows[own]).tolist()
    candidates = (i for i in np.flatnonzero(rows.any(axis=1)) if i != own)
    return [[words[i], scores[i]] for i in heapq.nlargest(k, candidates, key=scores.__getitem__)]
