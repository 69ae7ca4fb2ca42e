"""Small random inputs. They use only such methods of Random as Hypothesis can also steer."""

import math
from itertools import chain, islice, product
from random import Random

from vsem_ref.formulas.vectors import Matrix, Vector, norm

# Any tokeniser leaves these whole. Some hold others, share a long start, or mean something to a
# programming language.
WORDS = [
    *("cat", "dog", "cats", "constructor", "length", "null", "nan", "concatenate", "wit", "fool"),
    *("internationalisation", "internationalisations", "prototype", "battle", "keys", "true"),
]


_VOWELS, _CONSONANTS = "aeiou", "bdgklmnprt"


def words(count: int) -> list[str]:
    """Different tokens: the awkward ones, and then made-up ones, of which there are 102,000."""
    short = product("zxqv", _VOWELS, _CONSONANTS, _VOWELS, "xz")
    long = product("zxqv", _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, "xz")
    return list(islice(chain(WORDS, map("".join, chain(short, long))), count))


def text(random: Random, vocabulary: list[str], length: int) -> list[str]:
    """Tokens of which the first few are far more common than the rest."""
    return [vocabulary[int(random.random() ** 3 * (len(vocabulary) - 0.01))] for _ in range(length)]


def corpus(random: Random, size: int) -> list[list[str]]:
    vocabulary = words(2 * size)
    return [
        text(random, vocabulary, random.randint(1, 3 * size))
        for _ in range(random.randint(2, size + 1))
    ]


def vector(random: Random, length: int, size: float = 1.0, low: float = -1.0) -> list[float]:
    """Numbers from low·size to size, with few enough digits to read."""
    digits = (2 if length < 9 else 5) - math.floor(math.log10(size))
    return [round(random.uniform(low, 1) * size, digits) for _ in range(length)]


def matrix(random: Random, height: int, width: int, size: float = 1.0) -> list[list[float]]:
    return [vector(random, width, size) for _ in range(height)]


def points(random: Random, count: int, dimension: int, orders: int = 1) -> list[list[float]]:
    """Vectors whose lengths differ by some orders of magnitude."""
    return [
        vector(random, dimension, 10.0 ** random.randint(-orders, orders)) for _ in range(count)
    ]


def counts(random: Random, length: int, most: int, least: int = 0) -> list[int]:
    """From `least` to `most`, with every order of magnitude as likely as the next."""
    return [max(least, min(most, int(most ** random.uniform(-0.15, 1)))) for _ in range(length)]


def in_range(*vectors: Vector) -> bool:
    """Whether each has a norm in the ordinary range."""
    return all(1e-6 <= norm(v) <= 1e6 for v in vectors)


def moderate(*groups: Matrix) -> bool:
    """For the ops that do not model guards: norms near 1, where a guard is within rounding."""
    return all(group and all(0.1 <= norm(v) <= 1000 for v in group) for group in groups)
