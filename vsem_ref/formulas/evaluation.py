"""How good are some vectors? Agreement with people, analogies solved, and a creativity test."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, repeat
from operator import add, lt, sub

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Embedding, Matrix, Vector, cosine, dot, unit

RatedPair = tuple[str, str, float]
Question = Sequence[str]  # a, a*, b and the answer


def ranks(values: Vector) -> list[float]:
    """Each value's place in ascending order. Ties share the mean of their places.

    >>> ranks([10, 30, 20, 20])
    [1.0, 4.0, 2.5, 2.5]
    """
    rank, below = {}, 0
    for value, ties in sorted(Counter(values).items()):
        rank[value] = below + (ties + 1) / 2
        below += ties
    return [rank[value] for value in values]


def spearman(x: Vector, y: Vector) -> float:
    """Pearson's r of the ranks, which is the cosine of the centred ranks.

    >>> round(spearman([1, 2, 2, 4], [1, 3, 2, 4]), 6)
    0.948683
    """
    x = checks.vector("x", x)
    y = checks.vector("y", y, len(x))
    if len(set(x)) < 2 or len(set(y)) < 2:
        raise ValueError("a rank correlation needs at least two different values on each side")
    middle = (len(x) + 1) / 2
    return cosine([r - middle for r in ranks(x)], [r - middle for r in ranks(y)])


def word_similarity(vectors: Embedding, rated: Iterable[RatedPair]) -> tuple[float, int]:
    """Spearman's ρ of cosines against ratings, and the number of pairs that have vectors."""
    usable = [(a, b, r) for a, b, r in rated if any(vectors.get(a, ())) and any(vectors.get(b, ()))]
    if len(usable) < 2:
        raise ValueError(f"only {len(usable)} of the pairs have vectors for both words")
    cosines = [cosine(vectors[a], vectors[b]) for a, b, _ in usable]
    return spearman(cosines, [rating for _, _, rating in usable]), len(usable)


def solved(vectors: Embedding, questions: Iterable[Question]) -> Iterator[bool | None]:
    """Whether 3CosAdd on unit vectors puts each answer first; None where a word is unknown.

    On unit vectors the ranking is that of cos(x,a*) − cos(x,a) + cos(x,b). A benchmark asks about
    the same few words again and again, so their cosines are kept.
    """
    rows = checks.matrix("vectors", list(vectors.values()))
    units = {word: tuple(unit(v)) for word, v in zip(vectors, rows) if any(v)}
    row = {word: i for i, word in enumerate(units)}

    @lru_cache(maxsize=256)
    def cosines(word: str) -> "array[float]":  # ‖x − w‖² = 2 − 2 cos, and `dist` is quick.
        distances = map(math.dist, units.values(), repeat(units[word]))
        return array("d", [1 - d * d / 2 for d in distances])

    @lru_cache(maxsize=1)
    def relation(a: str, a_star: str) -> list[float]:
        return list(map(sub, cosines(a_star), cosines(a)))

    for question in questions:
        if not all(word in row for word in question):
            yield None
            continue
        a, a_star, b, answer = question
        rivals = relation(a, a_star).copy()
        to_beat = rivals[row[answer]] + cosines(b)[row[answer]]
        for word in question:
            rivals[row[word]] = -math.inf
        scores = map(add, rivals, cosines(b))
        yield answer not in (a, a_star, b) and all(map(lt, scores, repeat(to_beat)))


def dat(vectors: Matrix) -> float:
    """The Divergent Association Task: 100 × the mean of 1 − cos over the pairs of the first seven.

    >>> dat([[1 if i == j else 0 for j in range(7)] for i in range(7)])  # all at right angles
    100.0
    """
    vectors = checks.matrix("vectors", vectors)
    if len(vectors) < 7:
        raise ValueError(f"the task needs 7 different valid words, not {len(vectors)}")
    # On unit vectors 1 − cos is ‖v − w‖²/2, which does not cancel when they are close.
    gaps = [list(map(sub, v, w)) for v, w in combinations(map(unit, vectors[:7]), 2)]
    return 100 * math.fsum(dot(gap, gap) / 2 for gap in gaps) / len(gaps)


def dat_words(answers: Iterable[str], vectors: Embedding) -> list[str]:
    """The different answers that have vectors, in lower case and without stray characters.

    >>> dat_words(["Cat!", "cul de sac", "cat", "a"], {"cat": [1], "cul-de-sac": [1], "a": [1]})
    ['cat', 'cul-de-sac']
    """
    found = []
    for answer in answers:
        word = "".join(c for c in answer.lower() if c.isalpha() or c in "- ").strip()
        parts = word.split()
        forms = ["-".join(parts), "".join(parts) if len(parts) > 1 else word.replace("-", "")]
        found += [form for form in forms if len(form) > 1 and form in vectors][:1]
    return list(dict.fromkeys(found))
