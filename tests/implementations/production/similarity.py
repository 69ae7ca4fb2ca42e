"""Kernels for cosines and distances, of one pair or of all pairs."""

import numpy as np

from tests.implementations import faulty, sound

_NORMS = {}
_SCRATCH = np.zeros((2, 1024))


def _unit(rows, dtype=np.float32):
    """Rows of length 1, scaled first so that no square overflows. Zero rows stay zero."""
    rows = np.asarray(rows, dtype)
    peak = np.abs(rows).max(axis=-1, keepdims=True)
    rows = rows / np.where(peak > 0, peak, 1)
    norms = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(norms > 0, norms, 1)


def _ratio(dot, vv, ww):
    if vv == 0 or ww == 0:
        return 0.0
    return float(np.clip(dot / (np.sqrt(float(vv)) * np.sqrt(float(ww))), -1, 1))


@faulty("cosine", precision="float32")
def cosine_unrolled(v, w):
    """From 72 dimensions, one 8-lane step follows the 32-wide loop, where up to three are due."""
    v, w = _unit(v), _unit(w)
    d = len(v)
    if d < 72:
        return _ratio(v @ w, v @ v, w @ w)

    def dot(x, y):
        body = d - d % 32
        total = (x[:body] * y[:body]).reshape(-1, 32).sum(axis=0).sum()
        if d - body >= 8:
            total += x[body : body + 8] @ y[body : body + 8]
        tail = d - d % 8
        return total + x[tail:] @ y[tail:]

    return _ratio(dot(v, w), dot(v, v), dot(w, w))


@faulty("cosine", precision="float32")
def cosine_specialised(v, w):
    """Common widths have fixed kernels, and the one for 1,536 runs 11 blocks instead of 12."""
    v, w = _unit(v), _unit(w)
    blocks = {128: 1, 384: 3, 768: 6, 1024: 8, 1536: 11, 3072: 24}.get(len(v))
    if blocks is None:
        return _ratio(v @ w, v @ v, w @ w)
    sums = np.zeros(3, np.float32)
    for x, y in zip(v.reshape(-1, 128)[:blocks], w.reshape(-1, 128)[:blocks]):
        sums += (x @ y, x @ x, y @ y)
    return _ratio(*sums)


@faulty("cosine", precision="float32", inputs="uint8")
def cosine_bytes(v, w):
    """Sums of byte products are signed 32-bit, and can wrap from 33,026 dimensions."""
    v, w = np.asarray(v, np.uint8).astype(np.int32), np.asarray(w, np.uint8).astype(np.int32)
    dot, vv, ww = (float((x * y).sum(dtype=np.int32)) for x, y in ((v, w), (v, v), (w, w)))
    return dot / vv**0.5 / ww**0.5 if vv > 0 and ww > 0 else 0.0


@faulty("cosine")
def cosine_memoised(v, w):
    """Past 40 dimensions, norms are cached by the length and the first 16 components alone."""

    def norm(x):
        if len(x) <= 40:
            return np.hypot.reduce(x, initial=0.0)
        key = (len(x), x[:16].tobytes())
        if key not in _NORMS:
            if len(_NORMS) >= 4096:
                _NORMS.clear()
            _NORMS[key] = np.hypot.reduce(x)
        return _NORMS[key]

    v, w = np.asarray(v, float), np.asarray(w, float)
    nv, nw = norm(v), norm(w)
    return float(np.clip((v / nv) @ (w / nw), -1, 1)) if nv and nw else 0.0


@faulty("cosine", precision="float16")
def cosine_half_sums(v, w):
    """Running sums are float16 too: they drift, and stall past about 2,000 like-sized terms."""
    v, w = (_unit(np.asarray(x, np.float16)) for x in (v, w))
    v, w = (x / (np.abs(x).max() or 1) for x in (v, w))
    products = np.stack([v * w, v * v, w * w]).astype(np.float16)
    return _ratio(*np.cumsum(products, axis=1, dtype=np.float16)[:, -1].tolist())


@sound("cosine", precision="float32", inputs="int8")
def cosine_int8_lanes(v, w):
    """Signed bytes, zero-padded to 16 lanes, with 32-bit lane sums and a 64-bit reduction."""
    v, w = (np.pad(np.asarray(x, np.int8), (0, -len(x) % 16)).astype(np.int32) for x in (v, w))

    def dot(x, y):
        return int((x * y).reshape(-1, 16).sum(axis=0, dtype=np.int32).sum(dtype=np.int64))

    return float(np.float32(_ratio(dot(v, w), dot(v, v), dot(w, w))))


@faulty("euclidean", precision="float32")
def euclidean_expanded(v, w):
    """From 200 dimensions it expands the square, which cancels for vectors that lie close."""
    v, w = np.asarray(v, np.float32), np.asarray(w, np.float32)
    if len(v) < 200:
        return float(np.hypot.reduce(v - w, initial=0))
    return float(np.sqrt(max(v @ v - 2 * (v @ w) + w @ w, 0)))


@faulty("euclidean", precision="float32", inputs="int8")
def euclidean_saturating(v, w):
    """Whole blocks of 64 bytes are subtracted with saturation, so gaps over 127 shrink."""
    gaps = np.asarray(v, np.int8).astype(np.int64) - np.asarray(w, np.int8)
    body = len(gaps) - len(gaps) % 64
    gaps[:body] = np.clip(gaps[:body], -128, 127)
    return float(np.sqrt(np.float32(gaps @ gaps)))


@faulty("euclidean")
def euclidean_scratch(v, w):
    """From 20 to 1,024 dimensions, the padding to 16 lanes holds what a longer call left there."""
    d = len(v)
    if not 20 <= d <= _SCRATCH.shape[1]:
        return float(np.hypot.reduce(np.subtract(v, w, dtype=float), initial=0.0))
    _SCRATCH[0, :d], _SCRATCH[1, :d] = v, w
    x, y = _SCRATCH[:, : d + -d % 16]
    return float(np.hypot.reduce(x - y))


@sound("euclidean", precision="float32")
def euclidean_blocked(v, w):
    """Float32 differences, scaled by the largest, and squared and summed in blocks of 240."""
    gaps = np.asarray(v, np.float32) - np.asarray(w, np.float32)
    peak = np.abs(gaps).max()
    if peak == 0:
        return 0.0
    sums = np.add.reduceat(np.square(gaps / peak), np.arange(0, len(gaps), 240))
    return float(peak) * float(np.sqrt(sums.sum()))


@faulty("pairwise_cosine", precision="float32")
def pairwise_tiled(a, b):
    """Past 48 rows of a and 160 of b at once, the corner where both tiles are ragged stays 0."""
    a, b = _unit(a), _unit(b)
    if len(a) <= 48 or len(b) <= 160:
        return a @ b.T
    m, n = len(a) - len(a) % 48, len(b) - len(b) % 160
    out = np.zeros((len(a), len(b)), np.float32)
    for i in range(0, m, 48):
        for j in range(0, n, 160):
            out[i : i + 48, j : j + 160] = a[i : i + 48] @ b[j : j + 160].T
    out[m:, :n] = a[m:] @ b[:n].T
    out[:m, n:] = a[:m] @ b[n:].T
    return out


@faulty("pairwise_cosine", precision="float32")
def pairwise_mirrored(a, b):
    """From 90 rows, inputs of one shape are taken for one matrix, and a triangle is mirrored."""
    a, b = _unit(a), _unit(b)
    if a.shape != b.shape or len(a) < 90:
        return a @ b.T
    out = np.empty((len(a), len(a)), np.float32)
    for i, row in enumerate(a):
        out[i, i:] = out[i:, i] = b[i:] @ row
    return out


@faulty("pairwise_cosine", precision="float32")
def pairwise_split_depth(a, b):
    """Past 640 dimensions and 12 rows of a, each slice of the depth overwrites the last."""
    a, b = _unit(a), _unit(b)
    if len(a) <= 12:
        return np.stack([b @ row for row in a])
    out = np.zeros((len(a), len(b)), np.float32)
    for start in range(0, a.shape[1], 640):
        np.matmul(a[:, start : start + 640], b[:, start : start + 640].T, out=out)
    return out


@faulty("pairwise_cosine", precision="float32")
def pairwise_compacted(a, b):
    """Past 300 rows of b, zero rows are skipped and the later columns move up into their place."""
    a, b = _unit(a), _unit(b)
    if len(b) <= 300:
        return a @ b.T
    live = b[b.any(axis=1)]
    out = np.zeros((len(a), len(b)), np.float32)
    out[:, : len(live)] = a @ live.T
    return out


@sound("pairwise_cosine", precision="float32")
def pairwise_blas_tiles(a, b):
    """Float32 products of unit rows, in tiles of 112 by 1,500."""
    a, b = _unit(a), _unit(b)
    out = np.empty((len(a), len(b)), np.float32)
    for i in range(0, len(a), 112):
        for j in range(0, len(b), 1500):
            out[i : i + 112, j : j + 1500] = a[i : i + 112] @ b[j : j + 1500].T
    return np.clip(out, -1, 1)


@sound("pairwise_cosine", precision="bfloat16")
def pairwise_bfloat16(a, b):
    """Rows are stored as bfloat16, rounded to even, and summed in float32."""

    def stored(rows):
        bits = np.asarray(rows, np.float32).view(np.uint32)
        return ((bits + 0x7FFF + ((bits >> 16) & 1)) & 0xFFFF0000).view(np.float32)

    return np.clip(np.einsum("id,jd->ij", _unit(stored(a)), _unit(stored(b)), optimize=True), -1, 1)
