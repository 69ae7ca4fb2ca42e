"""The tables that PMI is asked about. Each op adds its other arguments to them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, product
from random import Random

from vsem_ref.catalogue.pmi import corpus
from vsem_ref.catalogue.pmi.model import has_empty, is_symmetric, is_very_large
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.vectors import Matrix, transpose
from vsem_ref.oracle.definition import Args, Axis, Crossing, Group, Shape, Values

BILLION = 10**9  # the largest count that is sent
# Textbook code sums a row, a column or even the table again for each cell, so it can take no more.
LONGEST = 4100


def groups(
    others: Sequence[Values], also: Sequence[Values], tiny: Sequence[int]
) -> Iterator[Group]:
    """The first groups ask each table with each of `others`. The rest take turns with `also`.

    Many functions take no α, or decline one, so `also` keeps it at 1.
    """

    def with_each(tables: Sequence[Matrix]) -> Iterator[Values]:
        return ((table, *values) for table, values in product(tables, others))

    def in_turn(tables: Sequence[Matrix]) -> list[Values]:
        return [(table, *values) for table, values in zip(tables, cycle(also))]

    plain = [[[3, 1], [1, 2]], [[5, 1, 2], [1, 7, 3]], [[9, 1], [2, 4], [1, 3]], [[20, 1], [1, 1]]]
    yield Group("plain", "a wrong formula", with_each(plain))
    independent = [[[1, 2], [2, 4]], [[7]], [[1, 1]], [[3], [5]], [[21, 35], [33, 55]]]
    yield Group("independent", "a true zero", with_each(independent))
    purpose = "products and sums that outgrow narrow types, and guards"
    yield Group("large", purpose, with_each(_with_large_counts()), large=True)
    long = [[1 + i * i % 7, 1 + i % 5 * 3] for i in range(300)]
    purpose = "a cap on the rows or the columns"
    yield Group("long", purpose, with_each([long, transpose(long)]), large=True)
    near_zero = [[[n + 1, n], [n, n + 1]] for n in (10, 100, 1000, 10**5)]
    yield Group("near-zero", "small values cut off", with_each(near_zero))
    purpose = "every small table: zero cells, rows and columns"
    yield Group("tiny", purpose, with_each(_tiny(tiny)), large=True)
    yield Group("square", "row sums taken for column sums", in_turn(_SQUARE))
    yield Group("symmetric", "a wrong formula, on tables of co-occurrence", in_turn(_symmetric()))
    yield Group("vast", "products that outgrow 64 bits, and the least guards", in_turn(_VAST))
    yield Group("empty", "0/0 in a row or a column without counts", in_turn(_WITH_EMPTY))
    yield Group("corpus", "a guard that swamps rare words", in_turn(_like_a_corpus()))


_SQUARE: list[Matrix] = [
    [[9, 1], [4, 30]],
    [[2, 40], [7, 0]],
    [[0, 12, 1], [3, 0, 25], [50, 2, 6]],
    [[8, 0, 1], [2, 90, 0], [0, 5, 3]],
]
_VAST: list[Matrix] = [
    [[0, 0, 1], [0, 0, 1], [1, 1, BILLION]],
    [[BILLION, 0, 0], [0, 0, 1], [0, 1, 0]],
    [[BILLION, BILLION, BILLION, 0]] * 3 + [[1, 0, 0, BILLION]],
    [[0, BILLION], [BILLION, BILLION]],
]
_WITH_EMPTY: list[Matrix] = [
    [[0, 0], [1, 3]],
    [[0, 1], [0, 3]],
    [[0, 0], [0, 3]],
    [[0, 0], [0, 0]],
    [[3, 1, 0], [1, 20, 0], [0, 0, 0]],
    [[0, 0, 0], [0, 0, 2], [0, 2, 30]],
    [[5, 0, 1], [1, 0, 70]],
    [[5, 1], [0, 0], [1, 70]],
]


def _with_large_counts() -> list[Matrix]:
    tables: list[Matrix] = []
    for n in 100, 200, 2048, 3001, 40000, 70000, 10**6, 2**24 + 1, BILLION:
        tables += [[[n, 1], [2, 3]], [[n, n // 3], [n // 7, n]]]
    for n in 0, 10**3, 10**8:
        tables.append([[BILLION, BILLION, BILLION, n]] * 3 + [[BILLION, n, 5, BILLION]])
    return [
        *tables,
        [[BILLION, 0], [0, 1]],
        [[BILLION] * 6] * 5 + [[1, 2, 3, 4, 5, BILLION]],
        [[BILLION, BILLION, BILLION, 0]] * 3 + [[0, 0, 0, 1]],
    ]


def _tiny(counts: Sequence[int]) -> list[Matrix]:
    tables: list[Matrix] = [[[a, b], [c, d]] for a, b, c, d in product(counts, repeat=4)]
    if len(counts) > 2:
        tables += [[[a, b, c], [d, e, f]] for a, b, c, d, e, f in product((0, 2), repeat=6)]
    return tables


def _symmetric() -> list[Matrix]:
    """For code that takes no others, these must show every fault of the formula."""
    random = Random(0)
    tables: list[Matrix] = [[[0, 1], [1, 0]], [[0, 2, 1], [2, 0, 0], [1, 0, 6]]]
    tables += [[[n, 1], [1, 3]] for n in (100, 200, 3001, 40000, 70000)]
    tables += [_cooccurrences(random, words, most) for words, most in product((3, 4, 6), (9, 99))]
    return [*tables, _cooccurrences(random, 5, 10**6)]


def _like_a_corpus() -> list[Matrix]:
    rare_pair = [[0, 5, 15], [5, 2, 13], [15, 13, corpus.TOTAL]]
    return [rare_pair, *corpus.tables([660_000, 25_000, 1500, 350, 60, 18])]


def _cooccurrences(random: Random, words: int, most: int = 99) -> Matrix:
    """A symmetric table in which each word meets the next, and two others."""
    table = [[0] * words for _ in range(words)]
    for i in range(words):
        for j in (i + 1) % words, random.randrange(words), random.randrange(words):
            table[i][j] = table[j][i] = random.randint(1, most)
    return table


def _tall(random: Random, height: int) -> Matrix:
    """Each row has a cell far above chance, so no row is right by being all 0."""
    table = [random.choices(range(1, 30), k=3) for _ in range(height)]
    for i, row in enumerate(table):
        row[i % 3] = random.randrange(300, 1000)
    return table


def _wide(random: Random, width: int) -> Matrix:
    return transpose(_tall(random, width))


def _words(args: Args) -> int:
    return min(len(args["counts"]), len(args["counts"][0]))


def axes(others: Values, most_words: int) -> list[Axis]:
    def build(table: Callable[[Random, int], Matrix], random: Random, size: int) -> Values:
        return table(random, size), *others

    lengths = [2, 3, 5, 8, 15, 16, 17, 32, 33, 64, 65, 100, 128, 129, 256, 1025, LONGEST]
    words = [n for n in (2, 5, 8, 16, 17, 33, 64) if n < most_words]
    return [
        Axis("rows", sizes.length_of("counts"), partial(build, _tall), lengths),
        Axis("columns", sizes.width_of("counts"), partial(build, _wide), lengths),
        Axis("words", _words, partial(build, _cooccurrences), [*words, most_words]),
    ]


def _skewed(random: Random, height: int, width: int, most: int = 10_000) -> list[list[int]]:
    """Words and contexts from common to rare, in no order. Most cells are 0, but no whole line."""
    words, contexts = (random.sample(range(1, n + 1), n) for n in (height, width))
    table = [
        [int(most * random.random() / (w * c)) if random.random() < 0.3 else 0 for c in contexts]
        for w in words
    ]
    for i in range(max(height, width)):
        table[i % height][i % width] = random.randint(1, 9)
    return table


def _with_empty_lines(random: Random, height: int, width: int) -> Matrix:
    table = _skewed(random, height, width)
    for i in *range(height // 3, height // 2), height - 1:
        table[i] = [0] * width
    for row, j in product(table, (0, width * 2 // 3)):
        row[j] = 0
    return table


def _vast(random: Random, height: int, width: int) -> Matrix:
    """Its sums outgrow 32 bits, beside counts of one digit."""
    table = _skewed(random, height, width, BILLION)
    table[0][:3] = table[-1][-3:] = [BILLION] * 3
    return table


def crossings(others: Values, smoothed: Values) -> list[Crossing]:
    """Many functions take no α, so only `smoothed` has one other than 1."""

    def build(
        table: Callable[[Random, int, int], Matrix], rest: Values, random: Random, shape: Shape
    ) -> Values:
        return table(random, *shape), *rest

    def of_sides(*sides: int) -> dict[str, Shape]:
        return {"rows": sides, "columns": sides}

    few, many = of_sides(5, 67, 601), of_sides(5, 37, 139, 521, 2053)
    return [
        Crossing("crossed", "sparse counts", partial(build, _skewed, smoothed), many, 20_000),
        Crossing("billions", "very large counts", partial(build, _vast, others), few, 5000),
        Crossing("gaps", "empty lines", partial(build, _with_empty_lines, others), few, 5000),
    ]


def draw_table(random: Random, size: int) -> Matrix:
    height, width = random.randint(2, size), random.randint(2, size)
    most = 10 ** random.randint(1, 9)
    return [draws.counts(random, width, most) for _ in range(height)]


def draw_alpha(random: Random) -> float:
    return random.choice([1.0, 1.0, 0.75, 0.75, 0.5, 0.3, 1.5])


def ordinary(counts: Matrix, alpha: float = 1, **others: float) -> bool:
    """No row or column is empty: only the chosen cases ask about those, the same on every seed."""
    is_whole = all(type(n) is int and n <= BILLION for row in counts for n in row)
    return is_whole and bool(counts) and not has_empty(counts) and 0.1 <= alpha <= 2


def edge(counts: Matrix, **others: float) -> str:
    if has_empty(counts):
        return "empty rows or columns"
    return "very large counts" if is_very_large(counts) else ""


def traits(counts: Matrix, **others: float) -> dict[str, bool]:
    return {"counts is not symmetric": not is_symmetric(counts)}


def realistic(others: Values) -> list[Values]:
    return [(table, *others) for table in corpus.tables(corpus.ROW_SUMS)]
