"""The matrices that an SVD is asked about."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.svd import matrices
from vsem_ref.catalogue.svd.matrices import Family, all_of, with_values
from vsem_ref.catalogue.svd.spectra import SMALL_SIDE, has_near_ties, shorter_side
from vsem_ref.formulas.vectors import Matrix, Vector
from vsem_ref.oracle.definition import Args, Axis, Crossing, Group, Shape, Values

# Just past the sides at which they do: Eigen at 16, LAPACK at 25, and others at round numbers.
SIDES = 17, 26, 34, 65, 101, 130
# For the longer side alone. Textbook code forms AᵀA, so it can take far more rows than columns.
WIDTHS = [*sizes.ladder(130, every=12, also=SIDES), 260]
HEIGHTS = [*WIDTHS, 1030]
TOPICS = 8  # a k that leaves most of a large matrix out, as in real use
MOST_CELLS = 6000  # of a matrix in a crossing. Textbook code takes seconds on each.

PURPOSES: dict[Family, str] = {
    matrices.sparse: "sparse 0 and 1: zero and repeated singular values among others",
    matrices.blocks: "a repeated block: each singular value many times",
    matrices.cycle: "a ring: singular values in close pairs",
    matrices.ones: "all ones: nothing after the first singular value",
    matrices.low_rank: "repeated rows: k above the rank",
    matrices.dense: "a matrix with no structure at all",
}
# How many matrices each family has, by the range of their sides. The work grows as the cube of the
# side, so most are just large enough for divide and conquer. Eigen 3.4.0's is wrong on one in
# fifteen of the first two families, and 300 of them also find a fault on one in a hundred, 19
# times in 20.
FAMILIES = [
    (matrices.sparse, {range(6, 16): 20, range(16, 18): 230, range(18, 33): 24, range(33, 41): 2}),
    (matrices.blocks, {range(6, 16): 10, range(16, 18): 40, range(18, 33): 6, range(33, 41): 1}),
    (matrices.cycle, {range(6, 16): 6, range(16, 33): 3}),
    (matrices.ones, {range(6, 20): 6, range(26, 34): 2}),
    (matrices.low_rank, {range(6, 20): 8, range(26, 34): 2}),
    (matrices.dense, {range(6, 20): 10, range(26, 34): 2}),
]


def groups() -> Iterator[Group]:
    yield from _written_out()
    yield from _by_their_values()
    yield Group(
        "binary",
        "every 3×3 matrix of 0 and 1: ties and zero singular values",
        ((matrix, 3) for matrix in all_of((0, 1), 3, 3)),
        large=True,
    )
    for name, shapes in ("wide", [(2, 3), (2, 4)]), ("tall", [(3, 2), (4, 2)]):
        yield Group(
            f"{name}-binary",
            f"every small {name} matrix of 0 and 1",
            ((matrix, 2) for shape in shapes for matrix in all_of((0, 1), *shape)),
            large=True,
        )
    for family, counts in FAMILIES:
        yield Group(name_of(family), PURPOSES[family], members(family, counts), large=True)


def name_of(family: Family) -> str:
    return family.__name__.replace("_", "-")


def members(family: Family, counts: dict[range, int]) -> Iterator[tuple[Matrix, int]]:
    """Tall, wide and square. A fault may be in any triplet, so most ask for all or all but one."""
    random = Random(family.__name__)
    for sides, count in counts.items():
        for _ in range(count):
            height, width = random.choices(sides, k=2)
            side = min(height, width)
            k = random.choice([side, side, side - 1, side - 1, side // 2])
            yield family(random, height, width), k


def _written_out() -> Iterator[Group]:
    plain = [
        [[1, 0], [0, 2]],
        [[3, 1], [2, 5]],
        [[1, 2, 3], [4, 5, 7]],
        [[1, 4], [2, 5], [3, 7]],
        [[2, 0, 1], [1, 5, 0], [4, 1, 3]],
    ]
    yield Group(
        "plain",
        "order, shape and transposition",
        [(matrix, k) for matrix in plain for k in range(1, shorter_side(matrix) + 1)],
    )
    starts = [
        [[2, -1], [-1, 2]],
        [[1, -1], [1, -1]],
        [[1, 0, 0], [0, 3, -2], [0, -2, 3]],
        [[0, 0], [0, -5]],
    ]
    yield Group(
        "start", "a fixed starting vector that misses the largest value", product(starts, (1, 2))
    )
    thin = [[[-3]], [[3, -4, 12]], [[3], [-4], [12]], [[0, 0]]]
    yield Group("thin", "a single row or column", product(thin, [1]))
    tiny = product(all_of((-1, 0, 1), 2, 2), (1, 2))
    yield Group("tiny", "every 2×2 matrix of −1, 0 and 1", tiny, large=True)
    gapped = [[[2, 0, 0, 2], [1, 0, 0, 3]], [[2, 1], [0, 0], [0, 0], [2, 3]]]
    yield Group("gapped", "empty columns or rows between full ones", product(gapped, [2]))
    counts = [[[n, n // 2, 7], [n // 3, n, 0], [5, n // 5, n]] for n in (300, 70000, 10**9)]
    counts.append([[10**9] * 11 + [0], [10**9] * 10 + [0, 10**9]] * 6)
    yield Group("counts", "squares that outgrow 32 or 64 bits", product(counts, [2]))


def _by_their_values() -> Iterator[Group]:
    random = Random(0)

    def in_four_shapes(*spectra: Vector) -> list[Values]:
        shapes = [(3, 3, 1), (5, 3, 2), (4, 6, 3), (4, 4, 4)]
        return [(with_values(random, m, n, values), k) for values in spectra for m, n, k in shapes]

    def falling(height: int, width: int, rank: int) -> Matrix:
        return with_values(random, height, width, [0.8**i for i in range(rank)])

    tied = in_four_shapes(
        [2, 2, 1], [1, 1, 1], [1, 0.99, 0.5], [1, 0.9, 0.899], [1, 1 - 1e-12, 0.1]
    )
    yield Group("tied", "equal and nearly equal values", tied)
    graded = in_four_shapes([1, 1e-2, 1e-4], [1, 1e-3, 1e-6])
    yield Group("graded", "small values lost by squaring the matrix", graded)
    scaled = in_four_shapes(*([3 * size, 2 * size, size] for size in (1e-5, 1e-3, 1e3, 3e5)))
    yield Group("scale", "a tolerance that ignores the matrix's size", scaled)
    flat = [1, 0.95, *(0.9 - i / 300 for i in range(24))]
    yield Group(
        "flat",
        "a randomised method that stops too early",
        ((with_values(random, 32, 26, flat), k) for k in [2]),
        large=True,
    )
    yield Group(
        "realistic",
        "faults that need size",
        ((falling(m, n, 12), k) for m, n, k in [(30, 24, 10), (12, 130, 3), (130, 12, 3)]),
        large=True,
    )
    yield Group(
        "rounds",
        "a block of vectors that needs several rounds, and a k that takes nearly all",
        ((falling(21, 20, rank), k) for rank, k in [(12, 2), (20, 17)]),
        large=True,
    )


def draw(random: Random, size: int) -> tuple[Matrix, int]:
    height, width = random.randint(1, size), random.randint(1, size)
    if random.randint(0, 1):
        matrix: Matrix = [draws.counts(random, width, 100) for _ in range(height)]
    else:
        matrix = draws.matrix(random, height, width, 10.0 ** random.randint(-2, 2))
    k = random.randint(1, min(height, width))
    # Only chosen cases have near ties, so that a slow iteration fails on all seeds or on none.
    return draw(random, size) if has_near_ties(matrix, k) else (matrix, k)


def _rows(random: Random, height: int) -> Values:
    return matrices.dense(random, height, 3), min(height, 2)


def _columns(random: Random, width: int) -> Values:
    return matrices.dense(random, 3, width), min(width, 2)


def _sides(more_rows: int, more_columns: int, random: Random, side: int) -> Values:
    table = matrices.counts(random, side + more_rows, side + more_columns)
    return table, min(side - 1, TOPICS)


def _triplets(random: Random, k: int) -> Values:
    return matrices.even(random, k + 1, k), k


def _shorter_side(args: Args) -> int:
    return shorter_side(args["matrix"])


def axes(oblong: Sequence[int], ks: Sequence[int]) -> list[Axis]:
    """With the shorter sides of the tall and the wide matrices, and the values of k, to ask."""
    both = "rows and columns"
    return [
        Axis("rows", sizes.length_of("matrix"), _rows, HEIGHTS, SMALL_SIDE),
        Axis("columns", sizes.width_of("matrix"), _columns, WIDTHS, SMALL_SIDE),
        Axis(
            both,
            _shorter_side,
            partial(_sides, 0, 0),
            [4, SMALL_SIDE, 12, *SIDES],
            SMALL_SIDE,
            "square",
        ),
        Axis(both, _shorter_side, partial(_sides, 3, 0), [4, *oblong], SMALL_SIDE, "tall"),
        Axis(both, _shorter_side, partial(_sides, 0, 3), [4, *oblong], SMALL_SIDE, "wide"),
        Axis("singular values", sizes.value_of("k"), _triplets, ks, SMALL_SIDE),
    ]


def _truncated(family: Family, random: Random, shape: Shape) -> Values:
    return family(random, *shape), min(*shape, TOPICS)


def crossings() -> list[Crossing]:
    """Oblong matrices, for which code takes other paths than for square ones."""

    def crossing(name: str, words: str, family: Family, heights: Shape, widths: Shape) -> Crossing:
        sides = {"rows": heights, "columns": widths}
        return Crossing(name, words, partial(_truncated, family), sides, MOST_CELLS)

    few = (11, 43, 131), (11, 43, 131)
    return [
        crossing("crossed", "counts", matrices.counts, (11, 43, 131, 521), (11, 43, 131, 257)),
        crossing("gaps", "empty rows and columns", matrices.gapped, *few),
        crossing("copies", "a rank below k", matrices.low_rank, *few),
        crossing("repeats", "repeated singular values", matrices.blocks, *few),
        crossing("falling", "singular values far apart", matrices.graded, *few),
    ]


def realistic() -> Iterator[tuple[Matrix, int]]:
    """A few topics from a small table of counts."""
    yield matrices.counts(Random(0), 30, 20), 5
