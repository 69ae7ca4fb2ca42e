"""Small tables with the probabilities of a real corpus.

The figures are those of the State of the Union addresses, for words that occur five times or more,
in a window of ±2. All the words that a table leaves out share its last row and column.
"""

from random import Random

from vsem_ref.formulas.vectors import Matrix, Vector

TOTAL = 7_800_000
# The row sums of the cells that are not 0, at even steps from "the" to the rarest word.
ROW_SUMS = (
    *(660_000, 86_000, 44_000, 25_000, 14_000, 8100, 4900, 3600, 2700, 2000, 1500, 1200),
    *(970, 760, 580, 460, 350, 270, 190, 140, 96, 60, 36, 18),
)


def tables(sums: Vector) -> list[Matrix]:
    """A symmetric table, and one whose contexts are in another order than its words."""
    random = Random(0)
    return [_table(random, sums), [row[::-1] for row in _table(random, sums)]]


def _table(random: Random, sums: Vector) -> Matrix:
    """Each word meets itself and some others: about as often as by chance, and at least once."""
    counts: list[list[float]] = [[0] * len(sums) for _ in sums]
    for i, word in enumerate(sums):
        for j in [i, *random.sample(range(len(sums)), len(sums) // 5)]:
            by_chance = word * sums[j] / TOTAL
            counts[i][j] = counts[j][i] = 1 + int(by_chance * 2 ** random.uniform(-2, 1))
    return _with_the_rest(counts, sums)


def _with_the_rest(counts: Matrix, sums: Vector) -> Matrix:
    rows = [[*row, total - sum(row)] for row, total in zip(counts, sums)]
    rest = [total - sum(column) for column, total in zip(zip(*counts), sums)]
    return [*rows, [*rest, TOTAL - sum(sums) - sum(rest)]]
