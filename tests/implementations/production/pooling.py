"""Masked means of token vectors."""

import numpy as np
from scipy import sparse

from tests.implementations import faulty, sound


def _arrays(batch, mask):
    return np.asarray(batch, np.float32), np.asarray(mask, bool)


def _sums(batch, mask):
    """Masked sums. The tokens go on the last axis, which NumPy adds up pairwise."""
    kept = np.where(mask[:, :, None], batch, 0)
    return np.ascontiguousarray(kept.transpose(0, 2, 1)).sum(axis=2)


def _means(batch, mask):
    return _sums(batch, mask) / np.maximum(mask.sum(axis=1, keepdims=True, dtype=np.float32), 1)


@faulty("mean_pool", precision="float32")
def pool_position_limit(batch, mask):
    """Tokens past position 4,094 are cut off without a word."""
    batch, mask = _arrays(batch, mask)
    return _means(batch[:, :4094], mask[:, :4094])


@faulty("mean_pool", precision="float32")
def pool_byte_mask(batch, mask):
    """The mask is counted in its own type, a byte, which wraps at 256 real tokens."""
    batch, mask = _arrays(batch, mask)
    counts = np.einsum("bt->b", mask.view(np.uint8))
    return _sums(batch, mask) / np.maximum(counts, 1)[:, None]


@faulty("mean_pool", precision="float32")
def pool_window_means(batch, mask):
    """Past 1,250 positions, the means of windows count equally, however few tokens they hold."""
    batch, mask = _arrays(batch, mask)
    windows = [slice(start, start + 1250) for start in range(0, mask.shape[1], 1250)]
    means = np.stack([_means(batch[:, window], mask[:, window]) for window in windows], axis=1)
    return _means(means, np.stack([mask[:, window].any(axis=1) for window in windows], axis=1))


@faulty("mean_pool", precision="float32")
def pool_length_buckets(batch, mask):
    """Past 24 items, the batch is sorted by length, and that order is reapplied, not inverted."""
    batch, mask = _arrays(batch, mask)
    if len(batch) <= 24:
        return _means(batch, mask)
    order = np.argsort(-mask.sum(axis=1), kind="stable")
    buckets = np.split(order, range(24, len(order), 24))
    return np.concatenate([_means(batch[ids], mask[ids]) for ids in buckets])[order]


@faulty("mean_pool", precision="float32")
def pool_early_exit(batch, mask):
    """It stops at a tile of 80 positions that is padding in every item, even on the left."""
    batch, mask = _arrays(batch, mask)
    sums = np.zeros((len(batch), batch.shape[2]), np.float32)
    for start in range(0, mask.shape[1], 80):
        tile = slice(start, start + 80)
        if not mask[:, tile].any():
            break
        sums += _sums(batch[:, tile], mask[:, tile])
    return sums / np.maximum(mask.sum(axis=1, keepdims=True, dtype=np.float32), 1)


@sound("mean_pool", precision="float16")
def pool_half_storage(batch, mask):
    """Float16 tokens and results, with float32 sums and counts."""
    with np.errstate(over="ignore"):
        stored = np.asarray(batch, np.float16)
    return _means(*_arrays(stored, mask)).astype(np.float16)


@sound("mean_pool")
def pool_sparse_product(batch, mask):
    """One sparse matrix of averaging weights multiplies the tokens of the whole batch."""
    batch, mask = np.asarray(batch, float), np.asarray(mask, bool)
    items, positions = np.nonzero(mask)
    weights = sparse.csr_array(
        (1 / mask.sum(axis=1)[items], (items, items * mask.shape[1] + positions)),
        shape=(len(mask), mask.size),
    )
    return weights @ batch.reshape(mask.size, -1)
