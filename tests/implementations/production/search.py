"""Nearest rows of an index, and nearest words of a vocabulary."""

import heapq

import numpy as np

from tests.implementations import faulty, sound

_INDEX = {}


def _unit(rows, dtype=np.float32):
    """Rows of length 1, scaled first so that no square overflows. Zero rows stay zero."""
    rows = np.asarray(rows, dtype)
    peak = np.abs(rows).max(axis=-1, keepdims=True)
    rows = rows / np.where(peak > 0, peak, 1)
    norms = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(norms > 0, norms, 1)


def _best(scores, k):
    return np.argsort(-scores, axis=-1, kind="stable")[..., :k]


def _hits(scores, k, ids=None):
    """The k best of each row of scores, labelled by column or else by `ids`."""
    order = _best(scores, k)
    return {
        "indices": order if ids is None else np.take_along_axis(ids, order, axis=1),
        "scores": np.take_along_axis(scores, order, axis=1),
    }


def _joined(parts, axis):
    return {key: np.concatenate([part[key] for part in parts], axis) for key in parts[0]}


def _merged(parts, k):
    pool = _joined(parts, axis=1)
    return _hits(pool["scores"], k, pool["indices"])


def _candidates(vectors, word):
    """The other words that have a direction, their unit rows, and the word's own unit row."""
    if word not in vectors or not any(vectors[word]):
        raise ValueError(f"{word!r} has no direction")
    words = [other for other, row in vectors.items() if other != word and any(row)]
    rows = _unit([vectors[word], *(vectors[other] for other in words)])
    return words, rows[1:], rows[0]


@faulty("top_k", precision="float32")
def top_k_packed_keys(queries, vectors, k):
    """A row's number is packed into 16 bits of its sort key, so it wraps past 65,536 rows."""
    scores = _unit(queries) @ _unit(vectors).T
    distances = np.rint((2 - scores.astype(float)) * 2**40).astype(np.int64)
    keys = np.sort(distances << 16 | np.arange(len(vectors)) & 0xFFFF, axis=1)[:, :k]
    return {"indices": keys & 0xFFFF, "scores": (2 - (keys >> 16) / 2**40).astype(np.float32)}


@faulty("top_k", precision="float32")
def top_k_sorted_runs(queries, vectors, k):
    """The winners are sorted in runs of 192 that are never merged, so k over 192 is disordered."""
    scores = _unit(queries) @ _unit(vectors).T
    winners = np.sort(_best(scores, k), axis=1)
    runs = np.split(winners, range(192, winners.shape[1], 192), axis=1)
    return _joined([_hits(np.take_along_axis(scores, run, 1), k, run) for run in runs], axis=1)


@faulty("top_k", precision="float32")
def top_k_shard_quota(queries, vectors, k):
    """Past 6,000 rows, a shard gives only its share of k plus 25, though it may hold all k."""
    queries, vectors = _unit(queries), _unit(vectors)
    parts = []
    for start in range(0, len(vectors), 6000):
        shard = vectors[start : start + 6000]
        part = _hits(queries @ shard.T, min(k, k * len(shard) // len(vectors) + 25))
        part["indices"] = part["indices"] + start
        parts.append(part)
    return _merged(parts, k)


@faulty("top_k", precision="float32")
def top_k_reused_heaps(queries, vectors, k):
    """Past 1,800 rows and 320 queries, a block of queries inherits the last block's winners."""
    queries, vectors = _unit(queries), _unit(vectors)
    if len(vectors) <= 1800:
        return _hits(queries @ vectors.T, k)
    k = min(k, len(vectors))
    heaps = {"indices": np.full((320, k), -1), "scores": np.full((320, k), -np.inf, np.float32)}
    blocks = []
    for first in range(0, len(queries), 320):
        block = queries[first : first + 320]
        heaps = {key: rows[: len(block)] for key, rows in heaps.items()}
        for start in range(0, len(vectors), 1800):
            part = _hits(block @ vectors[start : start + 1800].T, k)
            part["indices"] = part["indices"] + start
            heaps = _merged([heaps, part], k)
        blocks.append(heaps)
    return _joined(blocks, axis=0)


@faulty("top_k", precision="float32")
def top_k_cached_index(queries, vectors, k):
    """From 150 rows, the last index is reused if its shape and its first and last rows match."""
    if len(vectors) < 150:
        return _hits(_unit(queries) @ _unit(vectors).T, k)
    key = (len(vectors), tuple(vectors[0]), tuple(vectors[-1]))
    if key not in _INDEX:
        _INDEX.clear()
        _INDEX[key] = _unit(vectors)
    return _hits(_unit(queries) @ _INDEX[key].T, k)


@faulty("top_k", precision="float32")
def top_k_padded_index(queries, vectors, k):
    """Past 100 rows, zero rows pad the index to a multiple of 32, and beat negative cosines."""
    vectors, n = _unit(vectors), len(vectors)
    if n > 100:
        vectors = np.pad(vectors, ((0, -n % 32), (0, 0)))
    hits = _hits(_unit(queries) @ vectors.T, min(k, n))
    hits["indices"] = np.minimum(hits["indices"], n - 1)
    return hits


@faulty("top_k", precision="float32")
def top_k_auto_cells(queries, vectors, k):
    """From 25,000 rows it silently turns approximate, and searches only 12 cells of 64."""
    queries, vectors = _unit(queries), _unit(vectors)
    if len(vectors) < 25_000:
        return _hits(queries @ vectors.T, k)
    centres = vectors[np.linspace(0, len(vectors) - 1, 64).astype(int)]
    cells = (vectors @ centres.T).argmax(axis=1)
    parts = []
    for query in queries:
        ids = np.flatnonzero(np.isin(cells, _best(centres @ query, 12)))
        if len(ids) < k:
            ids = np.arange(len(vectors))
        parts.append(_hits((vectors[ids] @ query)[None], k, ids[None]))
    return _joined(parts, axis=0)


@sound("top_k", precision="float32")
def top_k_streaming(queries, vectors, k):
    """Blocks of 200 queries meet chunks of 5,000 rows, whose winners merge into a running best."""
    queries, vectors = _unit(queries), _unit(vectors)
    blocks = []
    for first in range(0, len(queries), 200):
        best = []
        for start in range(0, len(vectors), 5000):
            scores = queries[first : first + 200] @ vectors[start : start + 5000].T
            keep = min(k, scores.shape[1])
            ids = np.argpartition(-scores, keep - 1, axis=1)[:, :keep]
            part = {"indices": ids + start, "scores": np.take_along_axis(scores, ids, axis=1)}
            best = [_merged([*best, part], k)]
        blocks += best
    return _joined(blocks, axis=0)


@sound("top_k", precision="float16")
def top_k_half_storage(queries, vectors, k):
    """Float16 storage and float32 sums, with a partial selection for each query."""
    queries, vectors = (_unit(np.asarray(rows, np.float16)) for rows in (queries, vectors))
    k = min(k, len(vectors))
    parts = []
    for query in queries:
        scores = vectors @ query
        ids = np.argpartition(scores, -k)[len(scores) - k :]
        parts.append(_hits(scores[ids][None], k, ids[None]))
    return _joined(parts, axis=0)


@sound("top_k", precision="float32", inputs="int8")
def top_k_int8(queries, vectors, k):
    """Signed bytes with 32-bit dot products, divided by float32 norms, 64 queries at a time."""
    queries, vectors = (np.asarray(rows, np.int8).astype(np.int32) for rows in (queries, vectors))

    def norms(rows):
        return np.sqrt(np.maximum(np.einsum("id,id->i", rows, rows), 1).astype(np.float32))

    lengths = norms(vectors)
    parts = []
    for block in np.split(queries, range(64, len(queries), 64)):
        dots = np.einsum("id,jd->ij", block, vectors).astype(np.float32)
        parts.append(_hits(dots / norms(block)[:, None] / lengths, k))
    return _joined(parts, axis=0)


@faulty("neighbours", precision="float32")
def neighbours_paged(vectors, word, k):
    """Past 3,500 other words, a last page of fewer than 3,500 is never searched."""
    words, rows, query = _candidates(vectors, word)
    pages = range(max(1, len(rows) // 3500))
    scores = np.concatenate([rows[page * 3500 : (page + 1) * 3500] @ query for page in pages])
    return [[words[i], float(scores[i])] for i in _best(scores, k)]


@faulty("neighbours", precision="float32")
def neighbours_drop_first(vectors, word, k):
    """The best hit is dropped as the word itself, which stays if an earlier word is its twin."""
    if word not in vectors or not any(vectors[word]):
        raise ValueError(f"{word!r} has no direction")
    words = [other for other, row in vectors.items() if any(row)]
    rows = _unit([vectors[other] for other in words])
    scores = (rows * rows[words.index(word)]).sum(axis=1)
    return [[words[i], float(scores[i])] for i in _best(scores, k + 1)[1:]]


@faulty("neighbours", precision="float32")
def neighbours_prefix_shortlist(vectors, word, k):
    """Past 700 other words and 96 dimensions, a shortlist is drawn on the first 96 alone."""
    words, rows, query = _candidates(vectors, word)
    ids = np.arange(len(rows))
    if len(rows) > 700:
        ids = _best(_unit(rows[:, :96]) @ query[:96], max(50, 4 * k))
    scores = rows[ids] @ query
    return [[words[ids[i]], float(scores[i])] for i in _best(scores, k)]


@sound("neighbours", precision="float32")
def neighbours_heap(vectors, word, k):
    """Float32 scores stream, 900 at a time, through a heap of the k best."""
    words, rows, query = _candidates(vectors, word)
    heap = []
    for start in range(0, len(rows), 900):
        for i, score in enumerate((rows[start : start + 900] @ query).tolist(), start):
            push = heapq.heappush if len(heap) < k else heapq.heappushpop
            push(heap, (score, -i))
    return [[words[-i], score] for score, i in sorted(heap, reverse=True)]
