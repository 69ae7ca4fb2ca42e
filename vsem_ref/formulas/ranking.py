"""How good is a ranking? Each measure compares it with the items that should have been found.

Ranks count from 1. An item that is repeated takes up its place, but counts only the first time.
"""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from vsem_ref.formulas import checks

Item = TypeVar("Item", bound=Hashable)


def recall(ranking: Sequence[Item], relevant: Collection[Item], k: int) -> float:
    """The share of the relevant items that are among the first k.

    >>> recall(["a", "b", "c"], relevant=["a", "c"], k=2)
    0.5
    """
    relevant, k = checks.relevant("relevant", relevant), checks.integer("k", k)
    found = [rank for rank in relevant_ranks(ranking, relevant) if rank <= k]
    return len(found) / len(relevant)


def reciprocal_rank(ranking: Sequence[Item], relevant: Collection[Item]) -> float:
    """1 / the rank of the first relevant item, or 0 if the ranking holds none.

    >>> reciprocal_rank(["a", "b", "c"], relevant=["b", "c"])
    0.5
    """
    ranks = relevant_ranks(ranking, checks.relevant("relevant", relevant))
    return 1 / ranks[0] if ranks else 0.0


def ndcg(ranking: Sequence[Item], gains: Mapping[Item, float], k: int) -> float:
    """The DCG of the first k items, as a share of the best that any ranking could reach.

    >>> round(ndcg(["a", "b", "c"], gains={"b": 3, "c": 1}, k=2), 3)
    0.521
    """
    gains, k = checks.gains("gains", gains), checks.integer("k", k, least=1)
    actual = ranked_gains(ranking, gains)
    ideal = sorted(gains.values(), reverse=True)
    return dcg(actual[:k]) / dcg(ideal[:k])


def dcg(gains: Iterable[float]) -> float:
    """Discounted cumulative gain: Σ gain / log2(rank + 1), for gains in the order of their ranks.

    >>> dcg([3, 0, 2])
    4.0
    """
    return math.fsum(gain * discount(rank) for rank, gain in enumerate(gains, 1))


def discount(rank: int) -> float:
    """1 / log2(rank + 1): what a gain is still worth, so far down that fewer readers see it.

    >>> discount(1), discount(3), discount(15)
    (1.0, 0.5, 0.25)
    """
    return 1 / math.log2(rank + 1)


def relevant_ranks(ranking: Sequence[Item], relevant: Collection[Item]) -> list[int]:
    """The ranks at which relevant items are found.

    >>> relevant_ranks(["a", "b", "a", "c"], relevant={"a", "c"})
    [1, 4]
    """
    gains = ranked_gains(ranking, dict.fromkeys(relevant, 1))
    return [rank for rank, gain in enumerate(gains, 1) if gain]


def ranked_gains(ranking: Sequence[Item], gains: Mapping[Item, float]) -> list[float]:
    """The gain at each rank. An item that has none, or has been seen already, gives 0.

    >>> ranked_gains(["a", "b", "a", "c"], gains={"a": 3, "c": 1})
    [3, 0, 0, 1]
    """
    checks.ranking("ranking", ranking)
    unclaimed = dict(gains)
    return [unclaimed.pop(item, 0) for item in ranking]
