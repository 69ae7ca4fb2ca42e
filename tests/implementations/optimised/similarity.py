"""Cosine and distance kernels, for one pair of vectors or for all pairs."""

import math

import numpy as np

from tests.implementations import faulty, sound


def _ratio(dot, vv, ww):
    scale = math.sqrt(abs(float(vv))) * math.sqrt(abs(float(ww)))
    return float(dot) / scale if scale else 0.0


def _unit(rows, dtype=np.float64):
    rows = np.asarray(rows, dtype=np.float64)
    peaks = np.abs(rows).max(axis=-1, keepdims=True)
    rows = (rows / np.where(peaks > 0, peaks, 1)).astype(dtype)
    norms = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(norms > 0, norms, 1)


@faulty("cosine", precision="float32")
def cosine_unrolled_by_four(v, w):
    """From 160 dimensions, whole 8-lane registers left after the 32-wide loop are skipped."""
    v, w = _unit(v, np.float32), _unit(w, np.float32)
    d = len(v)
    if d < 160:
        return float(v @ w)
    body, tail = d - d % 32, d - d % 8
    lanes = (v[:body] * w[:body]).reshape(-1, 32).sum(axis=0)
    return float(lanes.sum() + v[tail:] @ w[tail:])


@faulty("cosine")
def cosine_trusting_known_models(v, w):
    """Vectors of 1,536 or 3,072 dimensions are assumed to have length 1 already."""
    if len(v) in (1536, 3072):
        return float(np.clip(np.dot(v, w), -1, 1))
    return float(_unit(v) @ _unit(w))


@faulty("cosine", precision="float32", inputs="uint8")
def cosine_bytes_in_signed_sums(v, w):
    """Products of bytes are summed in int32, which wraps from 33,026 bright components."""
    v, w = np.asarray(v, dtype=np.int32), np.asarray(w, dtype=np.int32)
    return _ratio(*((x * y).sum(dtype=np.int32) for x, y in ((v, w), (v, v), (w, w))))


_ALIGNED = {}


@faulty("cosine")
def cosine_in_aligned_scratch(v, w):
    """Past 40 dimensions, padding to a multiple of 64 keeps the end of an earlier vector."""
    v, w = _unit(v), _unit(w)
    d = len(v)
    if d <= 40:
        return float(v @ w)
    width = -(-d // 64) * 64
    if width not in _ALIGNED:
        _ALIGNED[width] = np.zeros((2, width))
    x, y = _ALIGNED[width]
    x[:d], y[:d] = v, w
    return _ratio(x @ y, x @ x, y @ y)


@sound("cosine", precision="float32", inputs="int8")
def cosine_widening_int8(v, w):
    """Signed bytes multiply into 16 bits and add up in 32."""
    v, w = (np.asarray(x, dtype=np.int8).astype(np.int16) for x in (v, w))
    sums = ((x * y).sum(dtype=np.int32) for x, y in ((v, w), (v, v), (w, w)))
    return np.float32(_ratio(*sums)).item()


@faulty("euclidean", precision="float32")
def euclidean_from_three_dots(v, w):
    """From 200 dimensions the square is expanded, and cancels for nearly equal vectors."""
    v, w = np.asarray(v, dtype=np.float32), np.asarray(w, dtype=np.float32)
    if len(v) < 200:
        return math.hypot(*(v - w).tolist())
    return math.sqrt(max(v @ v - 2 * (v @ w) + w @ w, 0))


@faulty("euclidean", precision="float32", inputs="int8")
def euclidean_saturating_bytes(v, w):
    """From 48 dimensions, the vector loop subtracts in 8 bits and clips wide differences."""
    gaps = np.asarray(v, dtype=np.int32) - np.asarray(w, dtype=np.int32)
    body = len(gaps) - len(gaps) % 48
    gaps[:body] = np.clip(gaps[:body], -128, 127)
    return math.sqrt(np.square(gaps).sum(dtype=np.int64))


@faulty("euclidean")
def euclidean_split_among_workers(v, w):
    """Past 2,500 dimensions, four workers take d // 4 each and nobody takes the remainder."""
    gaps = np.subtract(v, w, dtype=np.float64)
    workers = 4 if len(gaps) > 2500 else 1
    share = len(gaps) // workers
    return math.hypot(*(math.hypot(*gaps[i * share : (i + 1) * share]) for i in range(workers)))


@sound("euclidean", precision="float16")
def euclidean_half_storage(v, w):
    """Vectors are stored as float16, and their squared gaps summed in 16 float32 lanes."""
    v, w = (np.asarray(x, dtype=np.float16).astype(np.float32) for x in (v, w))
    gaps = np.pad(v - w, (0, -len(v) % 16)).reshape(-1, 16)
    return float(np.sqrt(np.einsum("ij,ij->j", gaps, gaps).sum()))


@faulty("pairwise_cosine", precision="float32")
def pairwise_tiles_and_strips(a, b):
    """With over 24 rows in a and over 112 in b, the corner of two ragged edges stays 0."""
    a, b = _unit(a, np.float32), _unit(b, np.float32)
    m, n = len(a) - len(a) % 24, len(b) - len(b) % 112
    if not m or not n:
        return a @ b.T
    scores = np.zeros((len(a), len(b)), dtype=np.float32)
    for i in range(0, m, 24):
        for j in range(0, n, 112):
            scores[i : i + 24, j : j + 112] = a[i : i + 24] @ b[j : j + 112].T
    scores[m:, :n] = a[m:] @ b[:n].T
    scores[:m, n:] = a[:m] @ b[n:].T
    return scores


@faulty("pairwise_cosine")
def pairwise_mirrored_when_square(a, b):
    """From 50 rows, two batches of one shape are taken for one batch, and half is mirrored."""
    a, b = _unit(a), _unit(b)
    if a.shape != b.shape or len(a) < 50:
        return a @ b.T
    scores = np.empty((len(a), len(a)))
    for i, row in enumerate(a):
        scores[i, i:] = scores[i:, i] = b[i:] @ row
    return scores


@faulty("pairwise_cosine")
def pairwise_streamed_columns(a, b):
    """Past 1,800 rows of b, each chunk is divided by the norms of the first chunk."""
    a, b = _unit(a), np.asarray(b, dtype=np.float64)
    norms = np.hypot.reduce(b, axis=1, initial=0)
    norms[norms == 0] = 1
    chunks = (b[start : start + 1800] for start in range(0, len(b), 1800))
    return np.hstack([a @ chunk.T / norms[: len(chunk)] for chunk in chunks])


@faulty("pairwise_cosine", precision="float32")
def pairwise_depth_panels(a, b):
    """With 6 or more rows on both sides, each panel of 640 dimensions overwrites the last."""
    a, b = _unit(a, np.float32), _unit(b, np.float32)
    if min(len(a), len(b)) < 6:
        return a @ b.T
    scores = np.zeros((len(a), len(b)), dtype=np.float32)
    for start in range(0, a.shape[1], 640):
        np.matmul(a[:, start : start + 640], b[:, start : start + 640].T, out=scores)
    return scores


@faulty("pairwise_cosine")
def pairwise_dropping_empty_rows(a, b):
    """Zero rows of b are removed and their scores appended, so later columns move left."""
    a, b = _unit(a), _unit(b)
    live = b[b.any(axis=1)]
    scores = np.zeros((len(a), len(b)))
    scores[:, : len(live)] = a @ live.T
    return scores


@sound("pairwise_cosine", precision="float32")
def pairwise_blocked_blas(a, b):
    """Tiles of 96 by 700 scores gather float32 products over panels of 320 dimensions."""
    a, b = _unit(a, np.float32), _unit(b, np.float32)
    scores = np.zeros((len(a), len(b)), dtype=np.float32)
    for i in range(0, len(a), 96):
        for j in range(0, len(b), 700):
            tile = scores[i : i + 96, j : j + 700]
            for p in range(0, a.shape[1], 320):
                tile += a[i : i + 96, p : p + 320] @ b[j : j + 700, p : p + 320].T
    return scores


def _bfloat16(values):
    bits = np.asarray(values, dtype=np.float32).view(np.uint32)
    nearest_even = bits + np.uint32(0x7FFF) + ((bits >> 16) & 1)
    return (nearest_even & np.uint32(0xFFFF0000)).view(np.float32)


@sound("pairwise_cosine", precision="bfloat16")
def pairwise_bfloat16_einsum(a, b):
    """Inputs and scores are rounded to bfloat16, with float32 sums between them."""
    a, b = _unit(_bfloat16(a), np.float32), _unit(_bfloat16(b), np.float32)
    return _bfloat16(np.einsum("id,jd->ij", a, b, optimize=True))
