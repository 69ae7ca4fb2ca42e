"""Asking an embedding questions: nearest words, analogies and directions."""

import heapq
from collections.abc import Callable, Collection, Sequence
from operator import itemgetter

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Embedding, Vector, add, cosine, mean, product, unit

Ranking = list[tuple[str, float]]  # words and their scores, the best first


def best(
    vectors: Embedding, score: Callable[[Vector], float], k: int, without: Collection[str] = ()
) -> Ranking:
    """The k words that score highest. Zero vectors are passed over; ties keep their order."""
    checks.mapping("vectors", vectors, "words to vectors")
    scores = []
    for word, v in vectors.items():
        try:
            if word not in without and any(v):
                scores.append((word, score(v)))
        except (TypeError, ValueError) as error:
            raise ValueError(f"the vector of {word!r} is unusable: {error}") from None
    return heapq.nlargest(checks.integer("k", k), scores, key=itemgetter(1))


def nearest(vectors: Embedding, point: Vector, k: int, without: Collection[str] = ()) -> Ranking:
    """The k words whose cosine with a point is highest."""
    if not any(point := checks.vector("point", point)):
        raise ValueError("the query is a zero vector, which has no direction")
    return best(vectors, lambda v: cosine(point, v), k, without)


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
    start, end, origin = map(unit, question) if normalise else question
    return nearest(vectors, add(add(end, start, -1), origin), k, without=[a, a_star, b])


def analogy_3cosmul(
    vectors: Embedding, a: str, a_star: str, b: str, k: int, epsilon: float = 0.001
) -> Ranking:
    """3CosMul: s(x,a*) · s(x,b) / (s(x,a) + ε), with s = (cos + 1) / 2.

    In a product, one large similarity cannot make up for the lack of another.
    """
    question = [unit(v) for v in _question(vectors, [a, a_star, b])]
    epsilon = checks.positive("epsilon", epsilon)

    def score(x: Vector) -> float:
        to_a, to_a_star, to_b = ((cosine(v, x) + 1) / 2 for v in question)
        return to_a_star * to_b / (to_a + epsilon)

    return best(vectors, score, k, without=[a, a_star, b])


def offset(vectors: Embedding, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """A relation as a direction: the mean of a* − a over pairs such as (france, paris).

    >>> offset({"slow": [1, 0], "slower": [1, 2]}, [("slow", "slower")])
    [0.0, 2.0]
    """
    ends = [_question(vectors, pair) for pair in pairs]
    return mean(checks.points("pairs", [add(end, start, -1) for start, end in ends]))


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
