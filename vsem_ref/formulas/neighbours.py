"""Asking an embedding questions: nearest words, analogies and directions."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import (
    Embedding,
    Matrix,
    Vector,
    add,
    clamp,
    cosines,
    dot,
    mean,
    product,
    subtract,
    unit,
    unit_or_nan,
)

Key = TypeVar("Key")  # a word, or its row number
Ranking = list[tuple[str, float]]  # words and their scores, the best first


class TopK(NamedTuple):
    indices: list[list[int]]  # for each query, the numbers of the nearest rows, the best first
    scores: list[list[float]]  # their cosines


def best(scores: Iterable[tuple[Key, float]], k: int) -> list[tuple[Key, float]]:
    """The k that score highest. Ties keep their order, and a zero vector's NaN is passed over.

    >>> best([("cat", 0.5), ("zero", math.nan), ("dog", 0.8)], k=3)
    [('dog', 0.8), ('cat', 0.5)]
    """
    scored = ((key, score) for key, score in scores if not math.isnan(score))
    return heapq.nlargest(checks.integer("k", k), scored, key=itemgetter(1))


def top_k(queries: Matrix, vectors: Matrix, k: int) -> TopK:
    """For each query, the k rows of `vectors` whose cosine with it is highest.

    A zero vector has no cosine: as a row it is never found, and as a query it finds nothing.

    >>> top_k([[1, 0], [0, 1]], [[3, 4], [0, 2], [5, 0]], k=2)
    TopK(indices=[[2, 0], [1, 0]], scores=[[1.0, 0.6], [1.0, 0.8]])
    """
    queries = checks.points("queries", queries)
    directions = [unit_or_nan(v) for v in checks.points("vectors", vectors, len(queries[0]))]
    rankings = [best(enumerate(cosines(query, directions)), k) for query in queries]
    return TopK(
        indices=[[index for index, _ in ranking] for ranking in rankings],
        scores=[[score for _, score in ranking] for ranking in rankings],
    )


def nearest(vectors: Embedding, point: Vector, k: int, without: Collection[str] = ()) -> Ranking:
    """The k words whose cosine with a point is highest."""
    point = checks.vector("point", point)
    if not any(point):
        raise ValueError("the query is a zero vector, which has no direction")
    words = _candidates(vectors, without)
    return best(zip(words, cosines(point, _directions(vectors, words, len(point)))), k)


def neighbours(vectors: Embedding, word: str, k: int) -> Ranking:
    """The k other words nearest to a word.

    >>> neighbours({"cat": [1, 0], "dog": [4, 3], "car": [0, 9]}, "cat", k=1)
    [('dog', 0.8)]
    """
    return nearest(vectors, checks.known(word, vectors), k, without=[word])


def analogy(
    vectors: Embedding, a: str, a_star: str, b: str, k: int, normalise: bool = False
) -> Ranking:
    """3CosAdd, a : a* :: b : ?. The words nearest to a* − a + b, without those three.

    Benchmarks `normalise` the three vectors first, so that the longest does not take over.

    >>> royals = {"man": [1, 0], "king": [1, 3], "woman": [4, 0], "queen": [8, 6], "hat": [0, 1]}
    >>> analogy(royals, "man", "king", "woman", k=1)
    [('queen', 1.0)]
    """
    question = _question(vectors, [a, a_star, b])
    v_a, v_a_star, v_b = map(unit, question) if normalise else question
    point = add(subtract(v_a_star, v_a), v_b)
    return nearest(vectors, point, k, without=[a, a_star, b])


def analogy_3cosmul(
    vectors: Embedding, a: str, a_star: str, b: str, k: int, epsilon: float = 0.001
) -> Ranking:
    """3CosMul: s(x,a*) · s(x,b) / (s(x,a) + ε), with s = (cos + 1) / 2.

    In a product, one large similarity cannot make up for the lack of another.
    """
    question = [unit(v) for v in _question(vectors, [a, a_star, b])]
    epsilon = checks.positive("epsilon", epsilon)

    def score(x: Vector) -> float:
        to_a, to_a_star, to_b = ((clamp(dot(x, v)) + 1) / 2 for v in question)
        return to_a_star * to_b / (to_a + epsilon)

    words = _candidates(vectors, without=[a, a_star, b])
    return best(zip(words, map(score, _directions(vectors, words, len(question[0])))), k)


def offset(vectors: Embedding, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """A relation as a direction: the mean of a* − a over pairs such as (france, paris).

    >>> offset({"slow": [1, 0], "slower": [1, 2]}, [("slow", "slower")])
    [0.0, 2.0]
    """
    ends = [_question(vectors, pair) for pair in pairs]
    return mean(checks.points("pairs", [subtract(end, start) for start, end in ends]))


def degrees(vectors: Embedding, words: Sequence[str], direction: Vector) -> Ranking:
    """Words by how far they lie along a direction, such as slow, slower, slowest.

    >>> degrees({"slow": [1, 0], "slower": [1, 2]}, ["slow", "slower"], [0, 5])
    [('slower', 2.0), ('slow', 0.0)]
    """
    axis = unit(checks.vector("direction", direction))
    chosen = checks.matrix("vectors", _question(vectors, words), len(axis))
    return sorted(zip(words, product(chosen, axis)), key=itemgetter(1), reverse=True)


def _question(vectors: Embedding, words: Sequence[str]) -> list[Vector]:
    return checks.matrix("the query's vectors", [checks.known(word, vectors) for word in words])


def _candidates(vectors: Embedding, without: Collection[str]) -> list[str]:
    checks.mapping("vectors", vectors, "words to vectors")
    if isinstance(without, str):  # It would leave out every word that is a part of it.
        raise ValueError("without must be a list or set of words, not str")
    return [word for word in vectors if word not in without]


def _directions(vectors: Embedding, words: Iterable[str], length: int) -> Iterator[Vector]:
    """One unit vector at a time, because a copy of a large embedding may not fit in memory."""
    for word in words:
        yield unit_or_nan(checks.vector(f"the vector of {word!r}", vectors[word], length))
