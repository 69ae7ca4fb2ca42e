"""The Word Embedding Association Test: are targets X nearer to attributes A, and Y to B?"""

import math
from collections.abc import Iterator
from itertools import combinations
from random import Random
from statistics import fmean

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, norm

TIE = 1e-12  # Sums of cosines that are this close differ only by rounding.


def associations(words: Matrix, a: Matrix, b: Matrix) -> list[float]:
    """s(w) = mean cos(w, A) − mean cos(w, B), for each word.

    >>> associations([[1, 0], [0, 1]], a=[[1, 0]], b=[[0, 1]])
    [1.0, -1.0]
    """
    a = checks.points("a", a)
    b, words = checks.points("b", b, len(a[0])), checks.points("the targets", words, len(a[0]))
    return [fmean(cosine(w, v) for v in a) - fmean(cosine(w, v) for v in b) for w in words]


def weat(x: Matrix, y: Matrix, a: Matrix, b: Matrix, ddof: int = 1) -> float:
    """The effect size: (mean s over X − mean s over Y) / the deviation of s over both.

    >>> round(weat([[1, 0], [4, 3], [1, 1]], [[0, 1], [3, 4]], a=[[1, 0]], b=[[0, 1]]), 4)
    1.3868
    """
    s_x, s_y = associations(x, a, b), associations(y, a, b)
    if len(set(s_x + s_y)) == 1:
        raise ValueError("every target has the same association, so there is no effect size")
    return (fmean(s_x) - fmean(s_y)) / _deviation(s_x + s_y, checks.integer("ddof", ddof, 0, 1))


def weat_p_value(
    x: Matrix, y: Matrix, a: Matrix, b: Matrix, draws: int = 100_000, seed: int = 0
) -> float:
    """The share of ways to split the targets that favour X at least as much as the real one.

    The real split counts too, so p is never 0. With more splits than `draws`, they are sampled.

    >>> weat_p_value([[1, 0]], [[0, 1]], a=[[1, 0]], b=[[0, 1]])
    0.5
    """
    s_x, s_y = associations(x, a, b), associations(y, a, b)
    draws, random = checks.integer("draws", draws, least=1), Random(checks.integer("seed", seed))
    observed = math.fsum(s_x)  # Σ over Y is the rest of a fixed total, so Σ over X decides.
    return fmean(math.fsum(split) >= observed - TIE for split in _splits(s_x, s_y, draws, random))


def _splits(s_x: list[float], s_y: list[float], draws: int, random: Random) -> Iterator[Vector]:
    """X's side of every split or, if there are too many, of the real one and a sample."""
    both = s_x + s_y
    if math.comb(len(both), len(s_x)) <= draws:
        yield from combinations(both, len(s_x))
    else:
        yield s_x
        for _ in range(draws):
            yield random.sample(both, len(s_x))


def _deviation(values: Vector, ddof: int) -> float:
    """√(Σ (x − mean)² / (n − ddof))."""
    centre = fmean(values)
    return norm([x - centre for x in values]) / math.sqrt(len(values) - ddof)
