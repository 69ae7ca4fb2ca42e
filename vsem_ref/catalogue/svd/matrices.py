"""Families of matrices. An SVD's faults need both size and structure, as in LAPACK's own tests."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product as every
from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.lsa import stretch
from vsem_ref.formulas.orthogonal import orthonormalise
from vsem_ref.formulas.vectors import Matrix, Vector, mean, product, subtract, transpose, unit

Family = Callable[[Random, int, int], Matrix]  # makes a matrix of any height and width


def multiply(left: Matrix, right: Matrix) -> list[list[float]]:
    columns = transpose(right)
    return [product(columns, row) for row in left]


def centred(matrix: Matrix) -> list[list[float]]:
    centre = mean(matrix)
    return [subtract(row, centre) for row in matrix]


def unit_rows(matrix: Matrix) -> list[list[float]]:
    """A row of zeros stays as it is."""
    return [unit(row) if any(row) else list(row) for row in matrix]


def all_of(entries: Sequence[int], height: int, width: int) -> Iterator[Matrix]:
    """Every matrix of a shape with these entries."""
    for rows in every(every(entries, repeat=width), repeat=height):
        yield list(map(list, rows))


def with_values(random: Random, height: int, width: int, values: Vector) -> Matrix:
    """A matrix with these singular values, and no others."""
    left = orthonormalise(draws.matrix(random, len(values), height), Random(0))
    right = orthonormalise(draws.matrix(random, len(values), width), Random(0))
    return multiply(stretch(transpose(left), values, power=1), right)


def dense(random: Random, height: int, width: int) -> Matrix:
    return [sizes.digits(random, width) for _ in range(height)]


def counts(random: Random, height: int, width: int) -> Matrix:
    """As in a table of terms, the nth commonest row is an nth as large, and none is empty.

    So the singular values fall off as real ones do. Two corners are as large as anything else,
    since a loop that is cut short loses the first or the last rows and columns.
    """
    rows = []
    for i in range(height):
        places = {*range(i % width, width, height), *random.choices(range(width), k=3)}
        most = 10 * height // (i + 1)
        rows.append([random.randint(most // 2, most) if j in places else 0 for j in range(width)])
    table = _shuffled(random, rows)
    table[0][0], table[-1][-1] = 12 * height, 9 * height
    return table


def even(random: Random, height: int, width: int) -> Matrix:
    """A heavy diagonal and a little beside it, so that even the last singular value is large."""
    rows = [[0] * width for _ in range(height)]
    for i, row in enumerate(rows):
        for j in random.choices(range(width), k=2):
            row[j] = random.randint(-9, 9)
        row[i % width] = random.randint(30, 99)
    return _shuffled(random, rows)


def sparse(random: Random, height: int, width: int) -> Matrix:
    """About one 1 to a row.

    At that density the matrix falls into many small pieces. So it has zero, repeated and distinct
    singular values all at once, which is what a divide-and-conquer method must deflate.
    """
    ones = round((height + width) / 2 * random.uniform(0.8, 1.4))
    places = set(random.sample(range(height * width), ones))
    return [[int(i * width + j in places) for j in range(width)] for i in range(height)]


def blocks(random: Random, height: int, width: int) -> Matrix:
    """One small block of 0 and 1 all down the diagonal, so that each of its values repeats."""
    tall, wide = random.randint(2, 3), random.randint(2, 3)
    block = random.sample(list(every(range(tall), range(wide))), 3)

    def entry(i: int, j: int) -> int:
        return int(i // tall == j // wide and (i % tall, j % wide) in block)

    return _shuffled(random, [[entry(i, j) for j in range(width)] for i in range(height)])


def cycle(random: Random, height: int, width: int) -> Matrix:
    """Each row joins a column to the next, in a ring. The values come in pairs, close together."""
    return [[int((j - i) % width < 2) for j in range(width)] for i in range(height)]


def ones(random: Random, height: int, width: int) -> Matrix:
    """Of rank 1, where all that follows the first step is rounding error."""
    return [[1] * width for _ in range(height)]


def low_rank(random: Random, height: int, width: int) -> Matrix:
    """Copies of a few rows."""
    rows = dense(random, random.randint(2, 4), width)
    return [list(random.choice(rows)) for _ in range(height)]


def gapped(random: Random, height: int, width: int) -> Matrix:
    """Counts, with some rows and some columns empty."""
    table = counts(random, height, width)
    return [
        [0 if i % 5 == 1 or j % 7 == 2 else x for j, x in enumerate(row)]
        for i, row in enumerate(table)
    ]


def graded(random: Random, height: int, width: int) -> Matrix:
    """Each singular value is a seventh of the one before, so AᵀA loses the later ones."""
    return with_values(random, height, width, [7.0**-i for i in range(min(height, width, 8))])


def _shuffled(random: Random, matrix: Matrix) -> list[list[float]]:
    """With its rows and its columns in another order, which leaves the singular values alone."""
    columns = transpose(random.sample(matrix, len(matrix)))
    return transpose(random.sample(columns, len(columns)))
