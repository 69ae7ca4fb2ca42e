"""Masked means of token vectors."""

import numpy as np
from scipy import sparse

from tests.implementations import faulty, sound


def _arrays(batch, mask, dtype=np.float64):
    return np.asarray(batch, dtype=dtype), np.asarray(mask, dtype=dtype)


def _means(batch, mask):
    return np.einsum("bt,btd->bd", mask, batch) / np.maximum(mask.sum(axis=1, keepdims=True), 1)


@faulty("mean_pool", precision="float32")
def pool_within_position_limit(batch, mask):
    """Tokens past position 8,190 are cut off without a word."""
    batch, mask = _arrays(batch, mask, np.float32)
    return _means(batch[:, :8190], mask[:, :8190])


@faulty("mean_pool")
def pool_of_window_means(batch, mask):
    """Past 384 tokens, the means of windows are averaged, however few tokens each holds."""
    batch, mask = _arrays(batch, mask)
    windows = [slice(start, start + 384) for start in range(0, mask.shape[1], 384)]
    means = np.stack([_means(batch[:, window], mask[:, window]) for window in windows], axis=1)
    used = np.stack([mask[:, window].max(axis=1) for window in windows], axis=1)
    return _means(means, used)


@faulty("mean_pool", precision="float16")
def pool_counting_in_half(batch, mask):
    """The count of tokens is a running float16 sum, which stalls at 2,048."""
    batch, mask = _arrays(batch, mask, np.float16)
    sums = np.einsum("bt,btd->bd", mask, batch, dtype=np.float32)
    counts = np.cumsum(mask, axis=1, dtype=np.float16)[:, -1:]
    return sums / np.maximum(counts, 1)


@faulty("mean_pool", precision="float32")
def pool_trimming_shared_padding(batch, mask):
    """Past 77 positions, the batch is trimmed to its longest item as if padded on the right."""
    batch, mask = _arrays(batch, mask, np.float32)
    if mask.shape[1] > 77:
        longest = int(mask.sum(axis=1).max())
        batch, mask = batch[:, :longest], mask[:, :longest]
    return _means(batch, mask)


@faulty("mean_pool")
def pool_in_length_buckets(batch, mask):
    """Past 20 items, they are sorted by length, and the order is applied again to undo that."""
    batch, mask = _arrays(batch, mask)
    if len(batch) <= 20:
        return _means(batch, mask)
    order = np.argsort(-mask.sum(axis=1), kind="stable")
    buckets = (order[start : start + 20] for start in range(0, len(order), 20))
    return np.vstack([_means(batch[items], mask[items]) for items in buckets])[order]


@sound("mean_pool")
def pool_by_sparse_product(batch, mask):
    """A sparse matrix of weights picks each item's tokens out of the flattened batch."""
    batch, mask = _arrays(batch, mask)
    items, places = np.nonzero(mask)
    cells = (items, items * mask.shape[1] + places)
    weights = sparse.csr_array((1 / mask.sum(axis=1)[items], cells), shape=(len(mask), mask.size))
    return weights @ batch.reshape(mask.size, -1)


@sound("mean_pool", precision="float16")
def pool_half_tokens(batch, mask):
    """Tokens and means are float16, and chunks of 250 positions are summed in float32."""
    batch, keep = np.asarray(batch, dtype=np.float16), np.asarray(mask, dtype=bool)
    sums = np.zeros((len(batch), batch.shape[2]), dtype=np.float32)
    for start in range(0, keep.shape[1], 250):
        chunk = slice(start, start + 250)
        sums += batch[:, chunk].sum(axis=1, dtype=np.float32, where=keep[:, chunk, None])
    return (sums / np.maximum(keep.sum(axis=1, keepdims=True), 1)).astype(np.float16)
