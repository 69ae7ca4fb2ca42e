"""The targets, positives and negatives that a loss is asked about."""

from collections.abc import Iterator
from itertools import product
from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.word2vec import scores
from vsem_ref.formulas.vectors import Matrix, Vector, dot
from vsem_ref.oracle.definition import Axis, Crossing, Group, Shape, Values


def groups() -> Iterator[Group]:
    yield Group(
        "plain",
        "a wrong formula",
        [
            ([1.0], [1.0], [[1.0], [-1.0]]),
            ([0.5, -0.25], [0.3, 0.8], [[-0.4, 0.1], [0.6, 0.9], [1.5, 0.2]]),
        ],
    )
    vectors = [[-1], [1], [2]]
    lists = [list(negatives) for n in range(3) for negatives in product(vectors, repeat=n)]
    yield Group(
        "tiny",
        "every small input: no negatives, and repeated ones",
        product([[-1], [2]], vectors, lists),
    )
    right_angles = [([1, 0], [0, 1], []), ([1, 0], [0, 1], [[0, 2]])]
    yield Group("right-angle", "a score of exactly 0", right_angles)
    untrained = [([0.25, -0.5], [0.0, 0.0], [[0.0, 0.0], [0.0, 0.0]])]
    yield Group("untrained", "outputs of 0, as training starts with", untrained)
    yield Group(
        "large",
        "a sigmoid that overflows, saturates or is clipped",
        [case for x in scores.TRIED for case in (([1.0], [x], []), ([1.0], [0.3], [[x]]))],
    )
    yield Group(
        "together",
        "a product of sigmoids that underflows, where no one of them does",
        [([1.0], [-x], [[x]] * count) for x, count in [(13.0, 8), (15.0, 7), (300, 2), (260, 3)]],
    )
    yield Group(
        "many",
        "the same with many negatives, or a cap on them",
        [([1.0], [0.5], [[x + i / 8] for i in range(n)]) for x, n in [(0.1, 25), (9.0, 70)]],
    )


def draw(random: Random, size: int) -> Values:
    length, count = random.randint(size // 2 + 1, size), random.randint(2, 8)
    largest = (0.1, 1.0, 1.0, 3.0)[random.randint(0, 3)]
    target, positive, *negatives = draws.matrix(random, count, length, largest)
    return target, positive, negatives


def _dense(random: Random, length: int) -> Values:
    target, c = scores.dense_pair(random, length)
    return target, c[::-1], [c]


def _sparse(random: Random, length: int) -> Values:
    target = scores.sparse(random, length)
    return target, [-x for x in target], [scores.sparse(random, length)]


def _many(random: Random, count: int) -> Values:
    """The first and the last negative have the largest terms."""
    negatives = [[round(random.uniform(-1.5, 0.5), 3)] for _ in range(count)]
    negatives[0], negatives[-1] = [2.7], [3.1]
    return [0.9], [-0.7], negatives


_LENGTH = sizes.length_of("target")
AXES = [
    Axis("dimensions", _LENGTH, _dense, sizes.dimensions()),
    Axis(
        "dimensions", _LENGTH, _sparse, [*sizes.dimensions(), sizes.PAST_16_BITS], family="sparse"
    ),
    Axis("negatives", sizes.length_of("negatives"), _many, sizes.ladder(1100)),
]


def _with_repeats(random: Random, shape: Shape) -> Values:
    """The positive is also a negative."""
    count, length = shape
    target, *outputs = scores.dense_rows(random, count + 1, length)
    negatives = random.choices(outputs, k=count)
    return target, negatives[count // 2], negatives


def _saturated(random: Random, shape: Shape) -> Values:
    count, length = shape
    target, *outputs = scores.dense_rows(random, count + 2, length)
    positive, *negatives = (
        scores.with_score(c, target, random.choice(scores.AMONG_MANY)) for c in outputs
    )
    return target, positive, negatives


_CROSSED = {"negatives": (5, 67, 601), "dimensions": (3, 37, 300, 1543)}
CROSSINGS = [
    Crossing("crossed", "negatives that repeat", _with_repeats, _CROSSED, 25_000),
    Crossing("saturated", "large scores", _saturated, _CROSSED, 2500),
]


def edge(target: Vector, positive: Vector, negatives: Matrix) -> list[str]:
    return scores.edges((dot(c, target) for c in [positive, *negatives]), len(negatives))


def ordinary(target: Vector, positive: Vector, negatives: Matrix) -> bool:
    return draws.in_range(target, positive, *negatives)
