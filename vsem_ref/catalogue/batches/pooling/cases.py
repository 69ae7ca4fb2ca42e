"""The padded batches that a masked mean is asked about."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, groupby, product
from random import Random

from vsem_ref.catalogue.batches import rows
from vsem_ref.catalogue.batches.pooling.model import Batch
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.vectors import Matrix, Vector, scale
from vsem_ref.oracle.definition import Args, Axis, Crossing, Group, Shape, Values

_TEXT = [[1, 2], [4, -6], [8, 3], [-2, 7]]
_OTHER = [[5, 1], [2, 9], [-3, 4], [6, 6]]
_LONGEST_TEXTS = 77, 100, 200, 300, 384, 1000, 1001, 2048, 2049, 4097, 8192, 8200
_HEAVY = 100  # an end of a text, among numbers of one digit
_LARGEST_PADDING = 1e30  # Any more might not be finite in float32, once it is summed.


def groups() -> Iterator[Group]:
    masks = [list(mask) for mask in product((1, 0), repeat=4) if any(mask)]
    yield Group("plain", "a wrong formula", [([_TEXT[:n]], [[1] * n]) for n in (1, 2, 3, 4)])
    yield Group(
        "masks",
        "padding on the right, on the left, and between the tokens",
        [([_TEXT, _OTHER], [mask, [1, 1, 1, 0]]) for mask in masks],
    )
    yield Group(
        "padding",
        "padding that leaks into the mean, or that is told by its numbers",
        [
            ([[*_TEXT[:3], [x, x]], [[x, -x], [x, x], *_OTHER[:2]]], [[1, 1, 1, 0], [0, 0, 1, 1]])
            for x in (0, 1, 100, -1e4, 1e9, _LARGEST_PADDING)
        ],
    )
    yield Group(
        "zero",
        "a token that is taken for padding, for its zeros or because it repeats",
        [
            ([[[0, 0], *_TEXT]], [[1, 1, 1, 1, 0]]),
            ([[[0, 3], [2, 0], [1, -1]]], [[1, 1, 1]]),
            ([[*_TEXT[:2], *_TEXT[:1] * 3]], [[1, 1, 1, 1, 0]]),
            ([[[1, -2], [-1, 2]], _TEXT[:2]], [[1, 1], [1, 1]]),
        ],
    )
    yield Group(
        "scale",
        "numbers that are cut, rounded or clipped",
        [([[scale(v, times) for v in _TEXT]], [[1, 1, 1, 0]]) for times in (1e-5, 0.1, 15, 9000)],
    )
    yield Group(
        "empty",
        "what a mask of zeros gives, and whether it disturbs the other items",
        [([_TEXT], [[0, 0, 0, 0]]), ([_TEXT, _OTHER], [[0, 0, 0, 0], [1, 1, 0, 0]])],
    )


def _mask(random: Random, length: int) -> list[int]:
    padding = [0] * random.randint(0, length - 1)
    tokens = [1] * (length - len(padding))
    return tokens + padding if random.randint(0, 1) else padding + tokens


def draw(random: Random, size: int) -> Values:
    items, tokens, dimensions = (random.randint(1, size) for _ in range(3))
    batch = [draws.matrix(random, tokens, dimensions) for _ in range(items)]
    return batch, [_mask(random, tokens) for _ in batch]


def _dimensions(random: Random, length: int) -> Values:
    first, second, third = (sizes.digits(random, length) for _ in range(3))
    if length > max(sizes.dimensions()):  # One item is enough to outgrow 16 bits.
        return [[first, second, third]], [[1, 1, 0]]
    return [[first, second, third], [second, third, first]], [[1, 1, 0], [0, 1, 1]]


def _tokens(random: Random, length: int) -> Values:
    """A text that fills the batch, and shorter ones that are padded on either side."""
    padding = [[-50, 70]] * (length // 3)
    count = length - len(padding)
    batch = [_text(random, length), _text(random, count) + padding, padding + _text(random, count)]
    real, padded = [1] * count, [0] * len(padding)
    return batch, [[1] * length, real + padded, padded + real]


def _text(random: Random, length: int) -> list[list[float]]:
    """The first dimension adds up to more than a narrow sum holds.

    The second is 0 except at the ends, so the loss of one of them shows in any type.
    """
    text: list[list[float]] = [[x, 0] for x in random.choices(range(1, 10), k=length)]
    text[0][1], text[-1][1] = _HEAVY / 2 + 0.1, _HEAVY
    return text


def _items(random: Random, count: int) -> Values:
    batch = [rows.scattered(random, 3, dimensions=2) for _ in range(count)]
    return batch, [_mask(random, 3) for _ in batch]


def _width(args: Args) -> int:
    return len(args["batch"][0][0])


AXES = [
    Axis("dimensions", _width, _dimensions, rows.DIMENSIONS),
    Axis("tokens", sizes.width_of("mask"), _tokens, sorted({*sizes.ladder(1025), *_LONGEST_TEXTS})),
    Axis("items", sizes.length_of("batch"), _items, rows.BATCHES),
]


def _on_the_right(random: Random, length: int) -> list[int]:
    return sorted(_mask(random, length), reverse=True)


def _on_the_left(random: Random, length: int) -> list[int]:
    """The first third is padding in every item, as when all are padded to a fixed length."""
    return [0] * (length // 3) + sorted(_mask(random, length - length // 3))


def _with_holes(random: Random, length: int) -> list[int]:
    """The second and the last quarter are padding in every item. The first token is always real."""
    mask = [1, *random.choices((0, 1), k=length - 1)]
    return [0 if 4 * i // length in (1, 3) else x for i, x in enumerate(mask)]


def _full(random: Random, length: int) -> list[int]:
    return [1] * length


def _masked(mask: Callable[[Random, int], list[int]], random: Random, shape: Shape) -> Values:
    items, tokens, dimensions = shape
    masks = [mask(random, tokens) for _ in range(items)]
    return [rows.summable(random, tokens, dimensions) for _ in masks], masks


def _degenerate(random: Random, shape: Shape) -> Values:
    """Padding far larger than the tokens, of which some are zero and the others repeat."""
    items, tokens, dimensions = shape
    masks = [_mask(random, tokens) for _ in range(items)]
    words = [[0] * dimensions, *rows.scattered(random, 5, dimensions)]
    padding = [_LARGEST_PADDING] * dimensions
    return [[random.choice(words) if x else padding for x in mask] for mask in masks], masks


def _with_empty_items(random: Random, shape: Shape) -> Values:
    items, tokens, dimensions = shape
    masks = [[0] * tokens if i % 7 == 1 else _mask(random, tokens) for i in range(items)]
    return [rows.summable(random, tokens, dimensions) for _ in masks], masks


def _work(shape: Shape) -> float:
    """A token costs as much as eight numbers sent, besides its own."""
    items, tokens, dimensions = shape
    return items * tokens * (8 + dimensions)


def _long_or_many(name: str, structure: str, build: Callable[[Random, Shape], Values]) -> Crossing:
    crossed = {"items": (3, 43, 283), "tokens": (7, 83, 2503), "dimensions": (2,)}
    return Crossing(name, structure, build, crossed, 80_000, _work)


_CROSSED = {"items": (3, 43, 283), "tokens": (3, 43, 139, 601, 4219), "dimensions": (3, 139, 768)}
CROSSINGS = [
    Crossing("crossed", "padded items", partial(_masked, _mask), _CROSSED, 290_000, _work),
    _long_or_many("right", "padding on the right", partial(_masked, _on_the_right)),
    _long_or_many("left", "padding on the left", partial(_masked, _on_the_left)),
    _long_or_many("holes", "masks with gaps", partial(_masked, _with_holes)),
    _long_or_many("full", "masks without padding", partial(_masked, _full)),
    _long_or_many("degenerate", "huge padding, and zero or repeated tokens", _degenerate),
    _long_or_many("vacant", "masks of zeros among others", _with_empty_items),
]


def edge(batch: Batch, mask: Matrix) -> str:
    if not all(map(any, mask)):
        return "masks of zeros"
    tokens: Sequence[Vector] = list(compress(chain(*batch), chain(*mask)))
    if not all(map(any, tokens)):
        return "tokens that are zero vectors"
    if max(map(abs, chain(*tokens))) > rows.LARGE:
        return "large numbers"
    if max(map(abs, chain(*chain(*batch)))) > rows.LARGE:
        return "large numbers in the padding"
    return "masks with gaps" if any(map(_has_a_gap, mask)) else ""


def _has_a_gap(mask: Vector) -> bool:
    return sum(is_token for is_token, _ in groupby(mask)) > 1


def traits(batch: Batch, mask: Matrix) -> dict[str, bool]:
    return {
        "an item is padded": not all(chain(*mask)),
        "an item is padded on the left": not all(row[0] for row in mask),
        "an item is padded on the right": not all(row[-1] for row in mask),
        "the items differ in length": len(set(map(sum, mask))) > 1,
    }


def realistic() -> Iterator[Values]:
    """From a query of one word with its two markers, to a sentence."""
    random, lengths = Random(0), (3, 8, 20)
    batch = [rows.clustered(random, max(lengths), 12) for _ in lengths]
    yield batch, [[1] * n + [0] * (max(lengths) - n) for n in lengths]
