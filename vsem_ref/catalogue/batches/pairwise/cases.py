"""The two batches that a table of cosines is asked about."""

from collections.abc import Iterator
from itertools import product
from random import Random

from vsem_ref.catalogue.batches import rows
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.vectors import scale
from vsem_ref.oracle.definition import Axis, Group, Values

_A = [[3, 4], [1, 0], [-2, 1]]
_B = [[4, 3], [0, 2], [-5, -12]]
# Rows of a, rows of b and dimensions: past the usual tiles on two or three sides at once.
_TILED = (70, 131, 40), (131, 131, 9), (261, 141, 5), (19, 35, 384), (9, 1100, 17), (1100, 9, 17)


def groups() -> Iterator[Group]:
    shapes = [(_A[:m], _B[:n]) for m, n in product((1, 2, 3), repeat=2)]
    yield Group("plain", "a wrong formula, or a wrong axis", shapes)
    yield Group(
        "same",
        "a shortcut for equal batches, or for repeated rows",
        [(_A, _A), (_A, _A[::-1]), (_A[:2], _A), (_A * 2, [_B[0], _B[1], _B[0]])],
    )
    yield Group(
        "near",
        "a cosine snapped to 0 or ±1",
        [([[1.0, 0.0]], [[1.0, x], [x, 1.0], [-1.0, x]]) for x in (1e-1, 1e-2, 1e-3, 1e-5, 1e-7)],
    )
    lengths = [1.01e-6, 1.1e-4, 1.1e-2, 1.0, 9.9e5]
    yield Group(
        "scale",
        "a guard, or overflow, that makes the result depend on length",
        [
            ([scale([0.6, 0.8], x), [1.0, 2.0]], [[-2.0, 1.5], scale([0.8, 0.6], y)])
            for x, y in product(lengths, lengths)
        ],
    )
    yield Group(
        "integers",
        "products that outgrow 8, 16, 32 or 64 bits",
        [([[3 * n, 4 * n]], [[4 * n, 3 * n], [n, 0]]) for n in (5, 30, 60, 900, 20000, 190000)],
    )
    zero = [0, 0]
    yield Group(
        "zero",
        "what a zero row scores, and whether it disturbs the others",
        [
            ([zero, *_A], _B),
            (_A, [_B[0], zero, _B[1]]),
            ([*_A, zero], [*_B, zero]),
            ([zero], _B),
            ([zero], [zero]),
        ],
    )
    yield Group("tiled", "a wrong tile, where several sizes are large", _tiled(), large=True)
    yield Group("large-zero", "a zero row in a large batch", _large_with_zeros(), large=True)


def _tiled() -> Iterator[Values]:
    random = Random("tiled")
    for m, n, dimensions in _TILED:
        both = rows.clustered(random, m + n, dimensions)
        yield both[:m], both[m:]


def _large_with_zeros() -> Iterator[Values]:
    random = Random("zeros")
    few, many = rows.scattered(random, 3), rows.scattered(random, 1100)
    many[1050] = [0, 0, 0]
    yield from [(few, many), (many, few)]


def draw(random: Random, size: int) -> Values:
    dimensions = random.randint(2, size)
    return [draws.points(random, random.randint(1, size), dimensions) for _ in "ab"]


def _dimensions(random: Random, length: int) -> Values:
    both = rows.heavy_ended(random, 4, length)
    return both[:2], both[2:]


def _long_a(random: Random, count: int) -> Values:
    return rows.scattered(random, count), rows.scattered(random, _beside(count))


def _long_b(random: Random, count: int) -> Values:
    return rows.scattered(random, _beside(count)), rows.scattered(random, count)


def _beside(count: int) -> int:
    """The rows of the other batch. Two show a wrong stride, but one is quicker."""
    return 1 if count == sizes.PAST_16_BITS else 2


AXES = [
    Axis("dimensions", sizes.width_of("a"), _dimensions, rows.DIMENSIONS),
    Axis(
        "rows of a", sizes.length_of("a"), _long_a, [*rows.BATCHES, 2049, 4097, sizes.PAST_16_BITS]
    ),
    Axis("rows of b", sizes.length_of("b"), _long_b, rows.INDEXES),
]


def realistic() -> Iterator[Values]:
    both = rows.realistic(Random(0), 12)
    yield both[:6], both[6:]
