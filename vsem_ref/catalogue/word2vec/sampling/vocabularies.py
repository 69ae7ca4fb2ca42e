"""The lists of counts that both ops are asked about."""

from random import Random

from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.vectors import Vector
from vsem_ref.oracle.definition import Axis, Values

# A count is large if it is more than this for each word of the list. In a list of two words, that
# is where it nears the end of 8 bits, and a long list may have the counts of a real corpus.
LARGE_COUNT = 50
# Textbook code adds up the counts again for each word, and would take many minutes on 70,000.
MOST_WORDS = 10_100


def zipf(words: int, most: int) -> list[int]:
    """The counts of a corpus whose commonest word occurs so often."""
    return [1 + most // rank for rank in range(1, words + 1)]


def realistic() -> list[int]:
    """A small corpus, of about 100,000 tokens. On a larger one a guard matters even less."""
    return zipf(2000, 12_000)


def draw(random: Random, size: int, least: int) -> list[int]:
    """Most have small counts, as a diagnosis starts from those."""
    digits = (1, 2, 2, random.randint(3, 9))[random.randint(0, 3)]
    return draws.counts(random, random.randint(1, size), 10**digits, least)


def are_whole(counts: Vector) -> bool:
    return all(type(count) is int and count <= 10**9 for count in counts)


def axis(setting: float) -> Axis:
    """Of the vocabulary, with a fixed second argument."""

    def build(random: Random, words: int) -> Values:
        counts = random.choices(range(1, 10), k=words)
        # Each end holds a good share of the tokens, so that a sum which loses it is far off.
        counts[0], counts[-1] = 2 * words, 3 * words
        return counts, setting

    return Axis("words", sizes.length_of("counts"), build, [*sizes.ladder(1100), MOST_WORDS])


def edge(counts: Vector, **setting: float) -> str:
    if 0 in counts:
        return "counts of 0"
    return "large counts" if max(counts) > LARGE_COUNT * len(counts) else ""
