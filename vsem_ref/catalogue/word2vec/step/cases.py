"""The matrices and rows that a step is asked about.

They are made for CBOW. Where only one word of context is wanted, `for_sgns` makes it the target.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.shared.arithmetic import distinct
from vsem_ref.catalogue.word2vec import scores
from vsem_ref.catalogue.word2vec.step.formula import Task
from vsem_ref.catalogue.word2vec.step.model import task_of
from vsem_ref.formulas.vectors import Matrix, add, dot, mean
from vsem_ref.oracle.definition import Args, Axis, Crossing, Group, Shape, Values
from vsem_ref.oracle.definition.cases import Builder
from vsem_ref.oracle.definition.values import finite

Contexts = Sequence[Sequence[int]]
LARGE_NUMBER = 10  # Trained vectors are shorter than this.
SLIGHT = 1e-3  # of a step. A smaller difference is not worth a sentence of its own.
MOST_ROWS = 65_540  # only just past 16 bits, as rows take long to send and compare

_INPUTS = [[0.7, -0.4], [0.2, 0.9], [-1.1, 0.3]]
_OUTPUTS = [[0.3, 0.8], [-0.4, 0.1], [0.6, 1.3]]


def for_sgns(task: Task) -> Values:
    return task.inputs, task.outputs, task.context[0], task.positive, task.negatives, task.rate


def groups(
    plain: Contexts, varied: Contexts, tall: Contexts, arguments: Callable[[Task], Values]
) -> Iterator[Group]:
    """The three lists are the contexts for matrices of 2, 3 and 300 rows."""

    def group(name: str, purpose: str, tasks: Iterable[Task], large: bool = False) -> Group:
        return Group(name, purpose, map(arguments, tasks), large)

    yield group(
        "plain",
        "a wrong gradient",
        [Task([[0.7], [0.2]], [[0.3], [-0.8]], context, 0, [1], 0.5) for context in plain],
    )
    yield group(
        "repeats",
        "repeated rows, a negative equal to the positive, and no negatives",
        [
            Task(_INPUTS, _OUTPUTS, context, 2, negatives, 0.5)
            for context, negatives in product(varied, ([], [2], [1, 1], [0, 2, 1]))
        ],
    )
    yield group(
        "rows",
        "the same, for every short list of negatives",
        (
            Task(_INPUTS, _OUTPUTS, context, positive, negatives, 0.5)
            for context, positive, negatives in product(varied, (0, 2), _short_lists())
        ),
        large=True,
    )
    yield group(
        "shape",
        "matrices of different heights, integers, and outputs of 0 as training starts with",
        [
            Task([[1, 2]], [[0, 1], [1, -1], [2, 0]], [0], 2, [1], 0.25),
            Task([[1, 0], [0, 1], [1, 1]], [[1, 2]], varied[-1], 0, [], 1.0),
            Task([[0.5, 0.25]], [[0.0, 0.0], [0.0, 0.0]], [0], 0, [1], 0.5),
        ],
    )
    yield group(
        "large",
        "a sigmoid that overflows, saturates or is tabulated",
        [
            Task([[1.0]], [[x], [0.3]], [0], positive, [1 - positive], 0.25)
            for x, positive in product(scores.TRIED, (0, 1))
        ],
    )
    yield group(
        "scale",
        "a guard or a clip on the gradient",
        [
            Task([[a, a / 2]], [[b, -b / 4], [-b / 2, b]], [0], 0, [1], 0.025)
            for a, b in [(1e-5, 1e-5), (1e-5, 1e5), (1e5, 1e-5), (30.0, 0.01)]
        ],
    )
    column = [[(i * 37 % 101 + 1) / 100] for i in range(300)]
    yield group(
        "tall",
        "row numbers above 255, and a cap on the context",
        [Task(column, column[::-1], context, 280, [270, 3], 0.5) for context in tall],
    )
    rising = [[i / 16 - 0.9] for i in range(30)]
    many = Task([[0.7]], rising, [0], 0, list(range(1, 30)), 0.025)
    yield group("many", "a cap on the negatives", [many])


def _short_lists() -> list[list[int]]:
    """Every list of up to two of three rows, and those of three that start with row 0."""
    lists = [list(rows) for n in range(3) for rows in product(range(3), repeat=n)]
    return lists + [[0, *rows] for rows in product(range(3), repeat=2)]


def draw(random: Random, size: int) -> Task:
    length, height = random.randint(size // 2 + 1, size), random.randint(2, 6)
    largest = min(1.0, 2 / length**0.5)  # so that scores stay usual

    def rows() -> list[int]:
        """Most lists repeat no row, so that a fault on repeats cannot hide another."""
        drawn = [random.randint(0, height - 1) for _ in range(random.randint(1, 6))]
        return distinct(drawn) if random.randint(0, 4) else drawn

    inputs = draws.matrix(random, height, length, largest)
    outputs = draws.matrix(random, height, length, largest)
    context, negatives, positive = rows(), rows(), random.randint(0, height - 1)
    rate = (0.025, 0.1, 0.5)[random.randint(0, 2)]
    return Task(inputs, outputs, context, positive, negatives, rate)


def wide(random: Random, length: int) -> Task:
    """The sparse positive has a score that rounds little, so its move shows a lost element."""
    w, c = scores.dense_pair(random, length)
    return Task([w], [scores.sparse(random, length), c], [0], 0, [1], 0.5)


def wide_pair(random: Random, length: int) -> Task:
    """The same with two words of context, the second of them sparse."""
    task = wide(random, length)
    second = [-x / 3 if x else 0 for x in task.outputs[0]]
    return task._replace(inputs=[*task.inputs, second], context=[0, 1])


def _many_negatives(random: Random, count: int) -> Task:
    outputs = [[round(random.uniform(0.1, 0.6), 3)] for _ in range(count + 1)]
    negatives = random.sample(range(1, count + 1), count)
    return Task([[0.7], [0.3]], outputs, [0, 1], 0, negatives, 0.025)


def _column(random: Random, height: int, last: float) -> Matrix:
    """Only its last row is used. The others are one-digit integers, which are quick to send."""
    return [*([x] for x in sizes.digits(random, height - 1)), [last]]


def _tall_inputs(random: Random, height: int) -> Task:
    return Task(_column(random, height, 0.7), [[0.3], [-0.8]], [height - 1], 0, [1], 0.5)


def _tall_outputs(random: Random, height: int) -> Task:
    outputs = [*_column(random, height - 1, 0.3), [-0.8]]
    return Task([[0.7], [0.2]], outputs, [0, 1], height - 2, [height - 1], 0.5)


def long_context(random: Random, length: int) -> Task:
    """Its first and last words occur once, so each has a move that shows. Its two halves differ."""
    context = [1 + 2 * place // length for place in range(length)]
    context[0], context[-1] = 0, 3
    inputs = draws.matrix(random, 4, 2)
    return Task(inputs, _OUTPUTS, context, 0, [1, 2], 0.5)


def _height(args: Args) -> int:
    return max(len(args["inputs"]), len(args["outputs"]))


def axes(
    widening: Callable[[Random, int], Task], arguments: Callable[[Task], Values]
) -> list[Axis]:
    def built_by(build: Callable[[Random, int], Task]) -> Builder:
        return lambda random, size: arguments(build(random, size))

    # One matrix grows at a time, so that code which multiplies the two can still answer.
    heights = [*sizes.ladder(260, every=4, start=2), MOST_ROWS]
    return [
        Axis(
            "dimensions",
            sizes.width_of("inputs"),
            built_by(widening),
            [*sizes.dimensions(), sizes.PAST_16_BITS],
        ),
        Axis("rows", _height, built_by(_tall_inputs), heights, family="input"),
        Axis("rows", _height, built_by(_tall_outputs), heights, family="output"),
        Axis(
            "negatives",
            sizes.length_of("negatives"),
            built_by(_many_negatives),
            [*sizes.ladder(130), 1100],
        ),
    ]


def _with_repeats(random: Random, shape: Shape) -> Task:
    """Rows repeat, side by side and far apart, and the positive is also a negative."""
    words, count, length = shape
    inputs = scores.dense_rows(random, words + 2, length)
    outputs = scores.dense_rows(random, count + 2, length)
    context = random.choices(range(len(inputs)), k=words)
    negatives = random.choices(range(len(outputs)), k=count)
    context[-1], negatives[1], negatives[-1] = context[0], negatives[0], negatives[0]
    return Task(inputs, outputs, context, negatives[count // 2], negatives, 0.025)


def _without_repeats(random: Random, shape: Shape) -> Task:
    """Code that takes a fast path only where no row repeats must be asked too."""
    task = _with_repeats(random, shape)
    context = random.sample(range(len(task.inputs)), len(task.context))
    positive, *negatives = random.sample(range(len(task.outputs)), len(task.negatives) + 1)
    return task._replace(context=context, positive=positive, negatives=negatives)


def _saturated(random: Random, shape: Shape) -> Task:
    task = _without_repeats(random, shape)
    hidden = mean([task.inputs[row] for row in task.context])
    outputs = [scores.with_score(c, hidden, random.choice(scores.AMONG_MANY)) for c in task.outputs]
    return task._replace(outputs=outputs)


def _work(shape: Shape) -> float:
    words, count, length = shape
    return (words + count) * (30 + length)


def crossings(contexts: Shape, arguments: Callable[[Task], Values]) -> list[Crossing]:
    def crossing(
        name: str, words: str, build: Callable[[Random, Shape], Task], budget: int
    ) -> Crossing:
        def built(random: Random, shape: Shape) -> Values:
            return arguments(build(random, shape))

        return Crossing(name, words, built, crossed, budget, _work)

    crossed = {
        "words of context": contexts,
        "negatives": (5, 67, 601),
        "dimensions": (3, 37, 300, 1543),
    }
    return [
        crossing("crossed", "rows that repeat", _with_repeats, 45_000),
        crossing("distinct", "rows that do not repeat", _without_repeats, 10_000),
        crossing("saturated", "large scores", _saturated, 4000),
    ]


def edge(**args: object) -> list[str]:
    task = task_of(args)
    context = [task.inputs[row] for row in task.context]
    outputs = [task.outputs[row] for row in [task.positive, *task.negatives]]
    hidden = mean(context)
    found = scores.edges((dot(c, hidden) for c in outputs), len(task.negatives))
    if max(max(map(abs, row)) for row in context + outputs) > LARGE_NUMBER:
        found.append("large numbers")
    return found


def ordinary(**args: object) -> bool:
    task = task_of(args)
    return draws.in_range(*task.inputs, *task.outputs) and 1e-3 <= task.rate <= 1


def realistic() -> Iterator[Task]:
    """At word2vec's starting rate. One step repeats a negative, and one draws its own positive."""
    random = Random(0)
    unusual = {0: [1, 2, 3, 4, 4], 1: [1, 2, 3, 4, 0]}
    for i, (w, positive, negatives) in enumerate(scores.realistic()):
        offset = draws.vector(random, len(w), 0.3)
        inputs = [w, add(w, offset), add(w, offset, times=-1)]
        rows = unusual.get(i, [1, 2, 3, 4, 5])
        yield Task(inputs, [positive, *negatives], [0, 1, 2], 0, rows, 0.025)


def cost(before: Sequence[object], after: Sequence[object]) -> str:
    """A step is small beside the matrices, so a difference is measured against the step."""
    shares = []
    for task, first, second in zip(realistic(), before, after):
        start = finite([task.inputs, task.outputs])
        shares.append(math.dist(finite(first), finite(second)) / math.dist(start, finite(first)))
    if max(shares) < SLIGHT:
        return ""
    return f"changes a step by up to {max(shares):.1%} of its length"
