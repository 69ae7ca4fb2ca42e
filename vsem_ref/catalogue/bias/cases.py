"""The vectors that the ops on bias are asked about."""

import math
from collections.abc import Callable, Sequence
from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.vectors import Matrix, Vector, add, norm, scale, unit
from vsem_ref.oracle.definition import Crossing, Shape, Values

# No op here models a guard under a length. Beside this much, any usual one is within rounding.
SHORTEST = 0.1
DIMENSIONS = [n for n in sizes.dimensions() if n >= 2]
WORDS = [1, 2, 3, 5, 8, 16, 17, 32, 33, 64, 65, 100, 257, 1100]
GLOVE_DIMENSION, GLOVE_LENGTHS = 50, (3.5, 6.5)


def long_enough(*groups: Matrix) -> bool:
    return all(
        group and draws.in_range(*group) and min(map(norm, group)) >= SHORTEST for group in groups
    )


def draw_vectors(count: int, random: Random, size: int) -> Matrix:
    return draws.points(random, count, random.randint(2, size))


def draw_groups(count: int, random: Random, size: int) -> list[Matrix]:
    dimension = random.randint(2, size)
    return [draws.points(random, random.randint(1, 6), dimension) for _ in range(count)]


def long_vectors(random: Random, length: int, *ends: tuple[int, int]) -> list[Vector]:
    """Vectors of digits, whose first and last elements are in the given proportions.

    Those two weigh about as much as all the rest. So they set the angles, whatever is drawn
    between them, and the loss of either shows even in a half type.
    """
    weight = 4 * math.isqrt(length)
    return [[x * weight, *sizes.digits(random, length - 2), y * weight] for x, y in ends]


def many_words(random: Random, count: int, first: int) -> Matrix:
    """Vectors with the same first element. They turn as they go on, so no part stands for all."""
    return [[first, 1 + 9 * i // count, x] for i, x in enumerate(sizes.digits(random, count))]


def leaning(random: Random, count: int, length: int, first: int) -> list[Vector]:
    """Long vectors with the same first element, which turn as they go on."""
    return long_vectors(random, length, *((first, 1 + 3 * i // count) for i in range(count)))


def crossed(build: Callable[[Random, Shape], Values], *groups: str) -> list[Crossing]:
    """A shape has the size of each group, and then the dimensions."""
    steps = {**dict.fromkeys(groups, (2, 19, 139)), "dimensions": (3, 37, 300)}
    return [Crossing("crossed", "plain vectors", build, steps, budget=12_000)]


def like_glove(*groups: tuple[int, float]) -> tuple[Vector, Sequence[Matrix]]:
    """A direction, and groups of words. Each group has a size, and leans so far along it."""
    random = Random(0)

    def any_direction() -> Vector:
        return unit(draws.vector(random, GLOVE_DIMENSION))

    def word(lean: float) -> Vector:
        v = add(add(common, any_direction(), 0.8), direction, lean)
        return scale(unit(v), random.uniform(*GLOVE_LENGTHS))

    direction, common = any_direction(), any_direction()
    return direction, [[word(lean) for _ in range(size)] for size, lean in groups]
