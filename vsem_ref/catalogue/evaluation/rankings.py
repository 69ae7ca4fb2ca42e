"""The rankings that a measure is asked about, each with its relevant items and a k."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.oracle.definition import Axis, Crossing, Group, Shape, Values
from vsem_ref.oracle.definition.cases import Builder

SMALL = 24  # items. It is past the usual cutoffs of 5, 10 and 20, so that small cases tell them.
# Textbook code searches or sums a list at each rank, and would take minutes on a longer one.
LONGEST = 10_001
COUNTS = [*sizes.ladder(257, every=SMALL + 1, also=[50, 51, 100, 101]), 1000, 1001, 2049, LONGEST]


class Query(NamedTuple):
    ranking: list[str]
    relevant: list[str]
    k: int


Arguments = Callable[[Query], Values]  # what an op makes of a query


def without_k(query: Query) -> Values:
    return query.ranking, query.relevant


def taking(arguments: Arguments, build: Callable[[Random, int], Query]) -> Builder:
    """A builder of queries, as a builder of an op's arguments."""
    return lambda random, size: arguments(build(random, size))


def _tiny() -> Iterator[tuple[list[str], list[str]]]:
    """Each choice of relevant items, for a ranking of three and one of one."""
    items = ["aa", "bb", "cc", "dd"]
    for length, count in product((3, 1), range(5)):
        for relevant in combinations(items, count):
            yield items[:length], list(relevant)


def groups(arguments: Arguments, ks: Sequence[int], repeats: bool = True) -> Iterator[Group]:
    def group(name: str, purpose: str, queries: Iterable[Query], large: bool = False) -> Group:
        return Group(name, purpose, map(arguments, queries), large)

    yield group(
        "tiny",
        "every short ranking, with relevant items found and not",
        [Query(ranking, relevant, k) for k in ks for ranking, relevant in _tiny()],
    )
    awkward = ["cats", "constructor", "concatenate", "null", "Cat", "cat", "10", "1"]
    yield group(
        "names",
        "items that are matched by a part, without their case, or as a language's own names",
        [Query(awkward, relevant, 8) for relevant in (["cat"], ["1"], ["null", "length"])],
    )
    yield group("empty", "a search that found nothing", [Query([], ["aa"], 2)])
    if repeats:
        twice = [["aa", "aa"], ["aa", "bb", "aa"], ["cc", "cc", "aa", "bb"], ["aa", "aa", "bb"]]
        yield group(
            "repeats",
            "an item that is ranked more than once",
            [Query(*parts) for parts in product(twice, [["aa"], ["aa", "bb"]], ks)],
        )
    yield group(
        "many",
        "a count of hits that outgrows a narrow type",
        (_half_found(Random(count), count) for count in (300, 2500)),
        large=True,
    )


def draw_without_k(random: Random, size: int) -> tuple[list[str], list[str]]:
    items = draws.words(3 * size)
    ranking = random.sample(items, random.randint(1, len(items)))
    return ranking, random.sample(items, random.randint(1, size))


def draw(random: Random, size: int) -> Query:
    """k may be a little past the end of the ranking."""
    ranking, relevant = draw_without_k(random, size)
    return Query(ranking, relevant, random.randint(1, min(len(ranking) + 2, 3 * size)))


def axis(name: str, parameter: str, build: Builder) -> Axis:
    measure = sizes.value_of(parameter) if parameter == "k" else sizes.length_of(parameter)
    return Axis(name, measure, build, COUNTS, SMALL)


def long(random: Random, length: int) -> Query:
    """The first, the last and one item between them are relevant, and so is one that is missing."""
    missing, *ranking = shuffled_items(random, length + 1)
    places = sorted({0, random.randrange(length), length - 1})
    return Query(ranking, [missing, *(ranking[i] for i in places)], k=3)


def deep(random: Random, k: int) -> Query:
    """The items on both sides of the cut are relevant."""
    ranking = shuffled_items(random, k + 2)
    places = sorted({0, random.randrange(k), k - 1, k})
    return Query(ranking, [ranking[i] for i in places], k)


def broad(random: Random, count: int) -> Query:
    """Of many relevant items, the first, the last and one between them are found."""
    other, *relevant = shuffled_items(random, count + 1)
    places = sorted({0, random.randrange(count), count - 1}, reverse=True)
    return Query([other, *(relevant[i] for i in places)], relevant, k=4)


def crossings(arguments: Arguments, has_k: bool = True, repeats: bool = True) -> list[Crossing]:
    """All are cheap. The budget only keeps one size far below the others, each in turn."""

    def crossing(name: str, words: str, build: Callable[[Random, Shape], Query]) -> Crossing:
        def built(random: Random, shape: Shape) -> Values:
            return arguments(build(random, shape if has_k else (*shape, shape[0])))

        counts = dict.fromkeys(names, (7, 139, 3001))
        return Crossing(name, words, built, counts, budget=139, work=min)

    names = ["items ranked", "relevant items", *(["items within k"] if has_k else [])]
    found = [
        crossing("crossed", "hits that start late", _found_late),
        crossing("perfect", "hits at every rank", _all_found),
    ]
    return [*found, crossing("twice", "items ranked twice", _with_repeats)] if repeats else found


def _found_late(random: Random, shape: Shape) -> Query:
    """Nothing is found in the first half of what counts, and a third of the items after that."""
    length, count, k = shape
    items = shuffled_items(random, length + count)
    ranking, missing = items[:length], items[length:]
    hits = ranking[min(length, k) // 2 :: 3][: count - 1]
    return Query(ranking, random.sample(hits + missing[len(hits) :], count), k)


def _all_found(random: Random, shape: Shape) -> Query:
    length, count, k = shape
    items = shuffled_items(random, max(length, count))
    return Query(items[:length], random.sample(items[:count], count), k)


def _with_repeats(random: Random, shape: Shape) -> Query:
    """Every fourth item has been ranked before, just before or long before."""
    query = _found_late(random, shape)
    for i in range(2, len(query.ranking), 4):
        query.ranking[i] = query.ranking[random.choice((i - 1, random.randrange(i)))]
    return query


def realistic() -> Iterator[Query]:
    """A search that returns 10 or 100 items, with more of the relevant ones near the top."""
    random = Random(0)
    for _ in range(40):
        items = shuffled_items(random, 150)
        places = {int(150 * random.random() ** 3) for _ in range(random.choice([1, 2, 5, 30]))}
        yield Query(items[: random.choice([10, 100])], [items[i] for i in sorted(places)], k=10)


def shuffled_items(random: Random, count: int) -> list[str]:
    return random.sample(draws.words(count), count)


def _half_found(random: Random, count: int) -> Query:
    items = shuffled_items(random, 3 * count)
    return Query(items[: 2 * count], random.sample(items, 2 * count), k=2 * count - 1)
