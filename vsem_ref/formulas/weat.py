"""The Word Embedding Association Test: are targets X nearer to attributes A, and Y to B?"""

import math
from collections.abc import Iterable
from itertools import combinations
from random import Random

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Matrix, Vector, cosine, norm


def associations(words: Matrix, a: Matrix, b: Matrix) -> list[float]:
    """s(w) = mean cos(w, A) − mean cos(w, B), for each word.

    >>> associations([[1, 0], [0, 1]], a=[[1, 0]], b=[[0, 1]])
    [1.0, -1.0]
    """
    a = checks.points("a", a)
    b, words = checks.points("b", b, len(a[0])), checks.points("the targets", words, len(a[0]))
    return [_mean([cosine(w, v) for v in a]) - _mean([cosine(w, v) for v in b]) for w in words]


def weat(x: Matrix, y: Matrix, a: Matrix, b: Matrix, ddof: int = 1) -> float:
    """The effect size: (mean s over X − mean s over Y) / the deviation of s over both.

    >>> round(weat([[1, 0], [4, 3], [1, 1]], [[0, 1], [3, 4]], a=[[1, 0]], b=[[0, 1]]), 4)
    1.3868
    """
    sx, sy = associations(x, a, b), associations(y, a, b)
    if len(set(both := sx + sy)) == 1:
        raise ValueError("every target has the same association, so there is no effect size")
    centre, freedom = _mean(both), len(both) - checks.integer("ddof", ddof, 0, 1)
    deviation = norm([s - centre for s in both]) / math.sqrt(freedom)
    return (_mean(sx) - _mean(sy)) / deviation


def weat_p_value(
    x: Matrix, y: Matrix, a: Matrix, b: Matrix, draws: int = 100_000, seed: int = 0
) -> float:
    """The share of ways to split the targets that favour X at least as much as the real one.

    The real split counts too, so p is never 0. With more splits than `draws`, they are sampled.

    >>> weat_p_value([[1, 0]], [[0, 1]], a=[[1, 0]], b=[[0, 1]])
    0.5
    """
    sx, sy = associations(x, a, b), associations(y, a, b)
    both, random = sx + sy, Random(checks.integer("seed", seed))
    splits: Iterable[Vector] = combinations(both, len(sx))
    if math.comb(len(both), len(sx)) > checks.integer("draws", draws, least=1):
        splits = (random.sample(both, len(sx)) if i else sx for i in range(draws + 1))
    observed = math.fsum(sx) - 1e-12  # Σ over Y is the rest of a fixed total, so Σ over X decides.
    return _mean([math.fsum(split) >= observed for split in splits])


def _mean(values: Vector) -> float:
    return math.fsum(values) / len(values)
