"""Long vectors with the structures that are otherwise asked only of short ones."""

from collections.abc import Iterator
from random import Random

from vsem_ref.catalogue.shared import sizes
from vsem_ref.formulas.vectors import add, scale, unit
from vsem_ref.oracle.definition import Group, Values

LENGTHS = 211, 768, 4099  # A kernel may serve a range of lengths, or only whole blocks.


def group() -> Group:
    pairs = (pair for length in LENGTHS for pair in _pairs(Random(length), length))
    purpose = "a shortcut, or a lost guard, in the path that long vectors take"
    return Group("long", purpose, pairs, large=True)


def _pairs(random: Random, length: int) -> Iterator[Values]:
    v, w, half = sizes.digits(random, length), sizes.digits(random, length), length // 2
    leaning = add(v, w)

    def sparse() -> list[int]:
        return [x if random.random() < 0.04 else 0 for x in sizes.digits(random, length)]

    yield v, v
    yield v, [-x for x in v]
    yield v, [*v[:half], *w[half : -half // 2], *v[-half // 2 :]]  # They differ only in the middle.
    yield add([90.1] * length, v), add([90.1] * length, leaning, 0.9)  # far from 0, and close
    yield v, [0] * length
    yield [0] * half + v[half:], leaning  # The first blocks are all 0.
    yield [*sparse()[1:], 3], [*sparse()[1:], 2]
    yield [-abs(x) for x in v], [-abs(x) for x in w]
    yield [*v[:half], 900, *v[half + 1 :]], leaning  # One number sets the scale of a quantiser.
    yield unit(v), scale(unit(leaning), 1.02)  # It may be taken for a unit vector.
    yield scale(unit(v), 2e-6), scale(unit(leaning), 2e-6)
    yield [1000 * x for x in v], [1000 * abs(x) for x in w]  # Their sums outgrow 32 bits.
    yield random.choices((-128, 127), k=length), random.choices((-128, 127), (3, 1), k=length)
