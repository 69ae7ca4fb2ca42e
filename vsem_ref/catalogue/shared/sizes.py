"""The sizes along an axis, and quick ways to fill them."""

from collections.abc import Callable, Iterable
from random import Random

from vsem_ref.oracle.definition import Args

PAST_16_BITS = 70_000
# The dimensions of embeddings in use, which libraries write fast paths for.
EMBEDDINGS = (
    *(25, 50, 96, 100, 150, 160, 192, 200, 300, 312, 320, 384, 400, 500, 576, 600, 640, 768),
    *(896, 960, 1000, 1152, 1280, 1408, 1536, 1792, 2000, 2304, 2560, 3072, 3584),
)
_DIGITS = [x for x in range(-9, 10) if x]  # With no zeros, every element that is lost shows.


def ladder(top: int, every: int = 16, also: Iterable[int] = (), start: int = 1) -> list[int]:
    """Every size up to `every`; then each power of two with its neighbours; `also`; and the top.

    A fault that starts at any size shows at the top. The rest are for faults that come and go.
    """
    powers = [2**n + step for n in range(top.bit_length()) for step in (-1, 0, 1)]
    return sorted(n for n in {*range(every + 1), *powers, *also, top} if start <= n <= top)


def dimensions(every: int = 130) -> list[int]:
    """Every tail of an unrolled loop, and the usual embeddings, up to 4,096."""
    return ladder(4096, every, EMBEDDINGS)


def digits(random: Random, length: int) -> list[int]:
    """One-digit integers. They are quick to make and to send, and exact in every type."""
    return random.choices(_DIGITS, k=length)


def eighths(random: Random, length: int) -> list[float]:
    """The same as floats, for code that takes another path on integers."""
    return [x / 8 for x in digits(random, length)]


def length_of(name: str) -> Callable[[Args], int]:
    return lambda args: len(args[name])


def width_of(name: str) -> Callable[[Args], int]:
    """The longest row of a matrix, or of a mapping from words to vectors."""

    def width(args: Args) -> int:
        rows = args[name].values() if isinstance(args[name], dict) else args[name]
        return max(map(len, rows), default=0)

    return width


def value_of(name: str) -> Callable[[Args], int]:
    return lambda args: int(args[name])
