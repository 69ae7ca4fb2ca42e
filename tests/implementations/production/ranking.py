"""Measures of a ranking. A repeated item keeps its place, but counts only the first time."""

import heapq

import numpy as np

from tests.implementations import faulty, sound

_DISCOUNTS = 1 / np.log2(np.arange(2, 302))


def _gained(ranking, gains):
    left = dict(gains)
    return np.array([left.pop(item, 0) for item in ranking], float)


def _dcg(gains):
    return float(np.asarray(gains, float) @ (1 / np.log2(np.arange(len(gains)) + 2)))


@faulty("recall")
def recall_bitset(ranking, relevant, k):
    """Hits are bits of one machine word, so relevant items past the 64th share earlier bits."""
    slots = {item: slot for slot, item in enumerate(dict.fromkeys(relevant))}
    found = 0
    for item in ranking[:k]:
        if item in slots:
            found |= 1 << (slots[item] & 63)
    return found.bit_count() / len(slots)


@sound("recall")
def recall_coded(ranking, relevant, k):
    """Relevant items get integer codes, and the first k are scattered into a table of flags."""
    codes = {item: code for code, item in enumerate(dict.fromkeys(relevant), 1)}
    if not codes:
        raise ValueError("nothing is relevant")
    found = np.zeros(len(codes) + 1, bool)
    found[np.fromiter((codes.get(item, 0) for item in ranking[:k]), np.intp)] = True
    return float(found[1:].mean())


@faulty("reciprocal_rank")
def reciprocal_rank_paged(ranking, relevant):
    """The rank is counted within its page of 250, so a first hit past 250 scores too well."""
    relevant = set(relevant)
    for start in range(0, len(ranking), 250):
        hits = np.flatnonzero([item in relevant for item in ranking[start : start + 250]])
        if len(hits):
            return 1 / (int(hits[0]) + 1)
    return 0.0


@sound("reciprocal_rank")
def reciprocal_rank_galloping(ranking, relevant):
    """It scans pages that double in length, and stops at the first with a hit."""
    relevant, start, size = set(relevant), 0, 8
    while start < len(ranking):
        hits = np.array([item in relevant for item in ranking[start : start + size]])
        if hits.any():
            return 1 / (start + int(hits.argmax()) + 1)
        start, size = start + size, 2 * size
    return 0.0


@faulty("ndcg")
def ndcg_discount_table(ranking, gains, k):
    """Discounts come from a table of 300, whose last entry serves for every later rank."""

    def dcg(values):
        return float(_DISCOUNTS.take(np.arange(len(values)), mode="clip") @ values)

    return dcg(_gained(ranking[:k], gains)) / dcg(sorted(gains.values(), reverse=True)[:k])


@faulty("ndcg")
def ndcg_partial_ideal(ranking, gains, k):
    """Past 120 judged items, the ideal's k gains are left in heap order, and not sorted."""
    values = list(gains.values())
    if len(values) <= 120:
        ideal = sorted(values, reverse=True)[:k]
    else:
        heap = values[:k]
        heapq.heapify(heap)
        for value in values[k:]:
            heapq.heappushpop(heap, value)
        ideal = heap[::-1]
    return _dcg(_gained(ranking[:k], gains)) / _dcg(ideal)


@sound("ndcg", precision="float32")
def ndcg_float32(ranking, gains, k):
    """Float32 gains and discounts, with the ideal's k gains drawn from a heap."""
    found = _gained(ranking[:k], gains).astype(np.float32)
    ideal = np.array(heapq.nlargest(k, gains.values()), np.float32)
    if not ideal.any():
        raise ValueError("nothing has a gain")
    logs = np.log2(np.arange(max(len(found), len(ideal)), dtype=np.float32) + 2)
    return float((found / logs[: len(found)]).sum() / (ideal / logs[: len(ideal)]).sum())
