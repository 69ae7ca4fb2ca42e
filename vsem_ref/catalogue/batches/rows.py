"""Matrices for the cases, quick to make and to send, in which every part matters."""

import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from vsem_ref.catalogue.cosine.cases import SHORT
from vsem_ref.catalogue.cosine.guards import SHORTEST_IN_USE
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.vectors import Matrix, Vector, add, norm, scale, unit

DIMENSIONS = [*sizes.dimensions(), sizes.PAST_16_BITS]
# The rows of a batch: around each size of a block, and then past the usual 1,024.
BATCHES = [*sizes.ladder(257, also=(100, 101, 200)), 513, 1024, 1025, 1100]
# The rows of an index. Whatever the size of a chunk, some of these fill the last one, some leave
# it a single row, and some leave it about half full.
INDEXES = [*sizes.ladder(1025, also=(100, 101, 1000, 1001)), 1500, 2047, 2048, 2049, 4097]
INDEXES += [8192, 10_001, sizes.PAST_16_BITS]

LARGE = 1000  # The cases on an axis stay below this.
_SIGNS_OF_ENDS = (1, 1), (1, -1), (-1, 1)
_TOPICS = 3
_ROWS_PER_CLUSTER = 8  # fewer than the usual k, so that a search must cross between clusters


def scattered(random: Random, count: int, dimensions: int = 3) -> list[list[float]]:
    """Rows in every direction. Each random byte is one signed number."""
    numbers: list[float] = list(array("b", random.randbytes(count * dimensions)))
    return [numbers[i : i + dimensions] for i in range(0, len(numbers), dimensions)]


def related(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """Scattered rows that share every third number with a topic, so that not all cosines are 0."""
    matrix, topics = scattered(random, count, dimensions), scattered(random, _TOPICS, dimensions)
    for row, topic in zip(matrix, random.choices(topics, k=count)):
        row[2::3] = topic[2::3]
    return matrix


def summable(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """Rows of digits, mostly positive. A sum of 10,000 of them is within the range of float16."""
    return [random.choices((-4, -2, -1, 1, 2, 3, 5, 6), k=dimensions) for _ in range(count)]


def heavy_ended(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """Rows that lean the same way, so that a wrong length shows as well as a wrong dot product.

    Each end holds about a fifth of a row's sum of squares. Loops go wrong at their ends, and so
    much shows even in bfloat16.
    """
    common = sizes.digits(random, dimensions)
    weight = 3 * math.sqrt(dimensions)
    rows = []
    for i, (first, last) in enumerate(islice(cycle(_SIGNS_OF_ENDS), count)):
        row: list[float] = list(common)
        row[i::4] = sizes.digits(random, len(row[i::4]))  # Every fourth number is its own.
        row[0] = round(first * weight * random.uniform(0.8, 1.2), 1)
        row[-1] = round(last * weight * random.uniform(0.8, 1.2), 1)
        rows.append(row)
    return rows


def clustered(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """Rows like real embeddings: of several lengths, in clusters that overlap, in no order."""
    centres = [sizes.digits(random, dimensions) for _ in range(count // _ROWS_PER_CLUSTER + 2)]
    rows = []
    for centre in random.choices(centres, k=count):
        divisor = random.choice((5, 10, 20))
        rows.append([(x + y) / divisor for x, y in zip(centre, sizes.digits(random, dimensions))])
    return rows


def realistic(random: Random, count: int) -> list[list[float]]:
    """Related words, at the lengths of unit vectors, of GloVe's, and of ones hardly trained."""
    related = clustered(random, count, 24)
    related[-1] = add(related[1], related[-1], 0.1)  # such as a word and its plural
    lengths = cycle((SHORTEST_IN_USE, 1, 6))
    return [scale(unit(v), length) for v, length in zip(related, lengths)]


def _with_copies(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """Most rows repeat, some at twice the length. The first is also the second and the last."""
    originals = related(random, count // 2 + 1, dimensions)
    doubled = [[2 * x for x in row] for row in originals[::4]]
    first = originals[0]
    return [first, first, *random.choices(originals + doubled, k=count - 3), first]


def _with_zeros(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """A whole stretch of rows is zero, and so are the last and some others."""
    matrix = related(random, count, dimensions)
    for i in *range(count // 3, count // 2), *range(2, count, 29), count - 1:
        matrix[i] = [0] * dimensions
    return matrix


def _of_many_lengths(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """The first half and the last row have length 1, as if all were normalised."""
    matrix = related(random, count, dimensions)
    lengths = [1.0] * (count // 2) + random.choices((1e-5, 1e-3, 0.98, 40, 1e5), k=count)
    lengths[count - 1] = 1
    return [scale(unit(row), length) for row, length in zip(matrix, lengths)]


def _mostly_zero(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """Counts in a few columns, of which the first are the most common."""
    matrix: list[list[float]] = [[0] * dimensions for _ in range(count)]
    for row in matrix:
        for _ in range(dimensions // 20 + 2):
            row[int(dimensions * random.random() ** 2)] = random.randint(1, 99)
    return matrix


def _alike(random: Random, count: int, dimensions: int) -> list[list[float]]:
    """They start with the same numbers, and differ in the rest by a few per cent."""
    common = [10 * x for x in sizes.digits(random, dimensions)]
    same = [0] * (dimensions // 2)
    return [add(common, same + sizes.digits(random, dimensions - len(same))) for _ in range(count)]


class Structure(NamedTuple):
    name: str
    words: str
    build: Callable[[Random, int, int], list[list[float]]]  # of so many rows and dimensions


# What optimised code treats apart: it merges, skips, samples, stores sparsely or quantises.
STRUCTURES = [
    Structure("copies", "rows that repeat", _with_copies),
    Structure("zeros", "zero rows among others", _with_zeros),
    Structure("lengths", "rows of length 1 among others", _of_many_lengths),
    Structure("counts", "rows that are mostly 0", _mostly_zero),
    Structure("alike", "rows that are nearly the same", _alike),
]


def in_range(*matrices: Iterable[Vector]) -> bool:
    """Whether each row is zero, or has a length in the ordinary range."""
    return draws.in_range(*filter(any, chain(*matrices)))


def edge(*matrices: Matrix) -> str:
    rows: Sequence[Vector] = list(chain(*matrices))
    shortest = min(map(norm, rows))
    if shortest == 0:
        return "zero vectors"
    if shortest < SHORT:
        return "very short vectors"
    return "large numbers" if max(map(abs, chain(*rows))) > LARGE else ""
