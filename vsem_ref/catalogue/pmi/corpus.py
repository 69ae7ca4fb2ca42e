"""Small tables with the probabilities of a real corpus.

The figures are those of the State of the Union addresses, for words that occur five times or more,
in a window of ±2. All the words that a table leaves out share its last row and column.
"""

from collections.abc import Sequence
from random import Random

from vsem_ref.formulas.vectors import Matrix

TOTAL = 7_800_000
COMMONEST, RAREST = 650_000, 20  # row sums: "the", and a word that occurs five times
PARTNERS = 6  # of each word


def table(random: Random, words: int, symmetric: bool = True) -> Matrix:
    """Every word meets a few others, at least once, and often more than chance would have it."""
    sums = _row_sums(words)
    counts = [[0] * words for _ in sums]
    for i in range(words):
        for j in random.sample(range(words), min(words, PARTNERS) // 2):
            by_chance = sums[i] * sums[j] / TOTAL
            counts[i][j] = 1 + int(by_chance * 2 ** random.uniform(-2, 1))
            if symmetric:
                counts[j][i] = counts[i][j]
    return _with_the_rest(counts, sums)


def _row_sums(words: int) -> list[int]:
    """Every order of magnitude has as many words, as it has about as many cells in a corpus."""
    return [round(COMMONEST * (RAREST / COMMONEST) ** (i / (words - 1))) for i in range(words)]


def _with_the_rest(counts: Sequence[Sequence[int]], sums: Sequence[int]) -> Matrix:
    rows = [[*row, total - sum(row)] for row, total in zip(counts, sums)]
    rest = [total - sum(column) for column, total in zip(zip(*counts), sums)]
    return [*rows, [*rest, TOTAL - sum(sums) - sum(rest)]]
