"""Indexes to search, whose nearest rows lie where searches go wrong. All are 3-dimensional."""

import math
from collections.abc import Iterable, Iterator
from random import Random

from vsem_ref.catalogue.batches import rows
from vsem_ref.catalogue.search.recall import POOLED_FROM
from vsem_ref.catalogue.shared import sizes
from vsem_ref.catalogue.shared.arithmetic import distinct
from vsem_ref.formulas.vectors import Matrix, unit

# Both lean along the first axis, so they share their nearest rows, in different orders.
QUERIES = [[100, 15, -10], [90, -12, 14]]
# Their cosines with the first axis are exactly 0, except for one on each side of 0.
AT_RIGHT_ANGLES: Matrix = [[0, 3], [-3, 4], [4, 3], [0, -1]]
KS = [*sizes.ladder(257, also=(20, 50, 100, 101, 200)), 513, 1000]
SMALL_K, SMALL_INDEX = 16, 40
# Both are far below their rows, and so many misses side by side are no chance. Only the longest
# index shows a limit of 16 bits, so it must do so even among the misses of a poor approximation.
LARGE_K, K_PAST_16_BITS = 40, 100
_AT_THE_END = 0.35  # the share of the nearest that lie past the last power of two
_THINNING = 0.08  # With each such step towards the queries, there are e times fewer rows.


def k_for(count: int) -> int:
    """The k for an index of so many rows."""
    if count > 2**16:
        return K_PAST_16_BITS
    return LARGE_K if count >= POOLED_FROM else min(SMALL_K, math.ceil(count / 2))


def rows_for(k: int) -> int:
    """An index in which the k nearest are under half of the rows."""
    return 2 * k + 5


def places(random: Random, count: int, wanted: int) -> list[int]:
    """Both ends, both sides of the last edge of a chunk, near the end, and then anywhere."""
    binary, decimal = _last_power(2, count), _last_power(10, count)
    edges = [i for i in (count - 1, 0, binary, binary - 1, decimal, decimal - 1) if i < count]
    tail = range(binary, count)
    at_the_end = random.sample(tail, min(len(tail), round(_AT_THE_END * wanted)))
    return distinct([*edges, *at_the_end, *random.sample(range(count), wanted)])[:wanted]


def planted(random: Random, count: int, at: Iterable[int], lean: float = 0.2) -> list[list[float]]:
    """An index whose rows nearest to `QUERIES` are at some places, in a random order.

    The others rise along the first axis by at most `lean` times their width, so even bfloat16
    cannot take one of them for a row that is lost. They thin out gradually, as real vectors do
    around a query, so that a search through a graph has a way to follow.
    """
    index: list[list[float]] = []
    for y, z in rows.scattered(random, count, dimensions=2):
        slope = lean - _THINNING * math.log1p(count * random.random())
        index.append([math.floor(slope * math.hypot(y, z)) - 1, y, z])
    for place in at:
        index[place] = _near(random)
    return index


def awkward(random: Random) -> Iterator[tuple[list[list[float]], int]]:
    """Large indexes, each with its k, that a search in chunks must merge with care."""
    count = 2100
    yield planted(random, count, range(1100, 1170)), 70  # One chunk holds all the nearest.
    at = places(random, count, LARGE_K)
    with_copies = planted(random, count, at)
    for first, second in zip(at[::4], at[1::4]):
        with_copies[second] = with_copies[first]
    yield with_copies, LARGE_K
    yield planted(random, count, places(random, count, 3), lean=-0.2), LARGE_K  # Most are negative.
    with_a_zero = planted(random, count, places(random, count, LARGE_K))
    with_a_zero[1500] = [0, 0, 0]
    yield with_a_zero, LARGE_K


def close_calls() -> Iterator[Matrix]:
    """Rows whose cosines with the first axis are a step apart, in no order. float32 tells them."""
    for step in 2e-3, 1e-4, 1e-5:
        cosines = [0.8 + n * step for n in (2, 0, 4, 1, 5, 3)]
        yield [[round(x, 7), round(math.sqrt(1 - x * x), 7)] for x in cosines]


def edge(index: Matrix, queries: Matrix, k: int, candidates: int) -> str:
    if k == 0:
        return "k = 0"
    if of_the_numbers := rows.edge(index, queries):
        return of_the_numbers
    if k >= candidates:
        return "searches for all the rows or more"
    # A large index has a few such rows by chance, far from the nearest.
    return "tied scores" if len(index) <= SMALL_INDEX and _has_parallel_rows(index) else ""


def _last_power(base: int, count: int) -> int:
    power = 1
    while power * base < count:
        power *= base
    return power


def _near(random: Random) -> list[float]:
    """Its numbers have a decimal place, which is lost if they are stored in a half type."""
    sideways = [random.randint(-600, 600) / 10 for _ in range(2)]
    return [random.randint(640, 1270) / 10, *sideways]


def _has_parallel_rows(index: Matrix) -> bool:
    return len({tuple(round(x, 9) for x in unit(row)) for row in index}) < len(index)
