"""Measures of a ranked list."""

import heapq

import numpy as np

from tests.implementations import faulty, sound


def _first_sightings(ranking):
    """Each distinct item, and the place from 0 where it first stands."""
    places = {}
    for place, item in enumerate(ranking):
        places.setdefault(item, place)
    return places


def _hit_flags(ranking, relevant):
    places = _first_sightings(ranking)
    flags = np.zeros(len(ranking), dtype=bool)
    flags[[places[item] for item in relevant if item in places]] = True
    return flags


def _earned(ranking, gains):
    earned = np.zeros(len(ranking))
    for item, place in _first_sightings(ranking).items():
        earned[place] = gains.get(str(item), 0)
    return earned


def _dcg(gains):
    return float(np.dot(gains, 1 / np.log2(np.arange(len(gains)) + 2)))


@faulty("recall")
def recall_counted_in_a_byte(ranking, relevant, k):
    """Hits are counted by a dot product of bytes, which wraps at 256."""
    hits = _hit_flags(ranking[:k], relevant).view(np.uint8)
    return int(hits @ hits) / len(set(relevant))


@sound("recall")
def recall_by_packed_bits(ranking, relevant, k):
    """The hits among the first k are packed into bits, and the bits are counted."""
    packed = np.packbits(_hit_flags(ranking[:k], relevant)).tobytes()
    return int.from_bytes(packed, "big").bit_count() / len(set(relevant))


@faulty("reciprocal_rank")
def reciprocal_rank_by_pages(ranking, relevant):
    """A first hit past rank 125 is ranked within its page, and the earlier pages are forgotten."""
    flags = _hit_flags(ranking, relevant)
    for start in range(0, len(flags), 125):
        page = flags[start : start + 125]
        if page.any():
            return 1 / (int(page.argmax()) + 1)
    return 0.0


@sound("reciprocal_rank", precision="float32")
def reciprocal_rank_as_maximum(ranking, relevant):
    """The largest of all hits over their ranks, in float32."""
    ranks = np.arange(1, len(ranking) + 1, dtype=np.float32)
    return float((_hit_flags(ranking, relevant) / ranks).max(initial=0))


_DISCOUNTS = 1 / np.log2(np.arange(500) + 2)


@faulty("ndcg")
def ndcg_from_discount_table(ranking, gains, k):
    """Ranks past 500 all take the last entry of a table of discounts."""

    def dcg(values):
        return float(np.dot(values, _DISCOUNTS.take(np.arange(len(values)), mode="clip")))

    return dcg(_earned(ranking[:k], gains)) / dcg(heapq.nlargest(k, gains.values()))


@faulty("ndcg")
def ndcg_with_bounded_ideal(ranking, gains, k):
    """With over 90 judgements, the ideal list is cut to the length of a ranking shorter than k."""
    earned = _earned(ranking[:k], gains)
    if len(gains) <= 90:
        ideal = sorted(gains.values(), reverse=True)[:k]
    else:
        ideal = heapq.nlargest(len(earned), gains.values())
    return _dcg(earned) / _dcg(ideal)


@sound("ndcg")
def ndcg_with_partitioned_ideal(ranking, gains, k):
    """A partition finds the k highest gains, and only those are sorted."""
    values = np.fromiter(gains.values(), dtype=np.float64)
    if k < len(values):
        values = np.partition(values, -k)[-k:]
    return _dcg(_earned(ranking[:k], gains)) / _dcg(np.sort(values)[::-1])
