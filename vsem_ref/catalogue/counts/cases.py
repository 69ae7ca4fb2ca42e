"""The sentences and windows that a co-occurrence table is asked about."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from vsem_ref.catalogue.counts import tokens
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.counts import Document
from vsem_ref.oracle.definition import Axis, Crossing, Group, Shape, Values

WIDEST = 130  # Past what a signed byte holds, and past any window in use.
_LINE = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"]


def groups() -> Iterator[Group]:
    yield Group(
        "reach",
        "how far the window reaches, and how it weighs",
        [([_LINE[:n]], window) for n in (4, 7) for window in (2, 3, 5, 9)],
    )
    short = [list(words) for n in range(5) for words in product(["aa", "bb"], repeat=n)]
    yield Group(
        "tiny",
        "every short sentence: repeats and ends",
        [([words], window) for words in short for window in (1, 2, 3)],
        large=True,
    )
    repeats = ["aa aa", "aa bb aa", "aa bb cc aa bb", "aa aa aa bb"]
    yield Group(
        "repeats",
        "a word within its own window, or twice in another's",
        [([words.split()], window) for words in repeats for window in (1, 2)],
    )
    yield Group(
        "boundary",
        "windows that cross sentences",
        [([first, second], 2) for first in short[:7] for second in short[:7]],
    )
    random = Random(0)
    yield Group(
        "varied",
        "several sentences that are longer than the window",
        [(varied(random), window) for window in (1, 2, 3, 4, 5, 6)],
    )
    yield Group(
        "reserved",
        "a token that a language treats as its own",
        [([[word, "aa", word]], 2) for word in draws.WORDS],
    )
    alike = [
        ["ab", "cde"],
        ["abc", "de"],
        ["internationalisation", "cat"],
        ["internationalisations", "cats"],
    ]
    yield Group("alike", "tokens matched by part, or pairs keyed by joining them", [(alike, 1)])
    yield Group(
        "wide",
        "a cap on the window, the sentence or the vocabulary",
        (([draws.words(n)], window) for n, window in [(40, 25), (1100, 1)]),
        large=True,
    )
    yield Group("many", "counts that outgrow 8 bits, float16 or 16 bits", _many(), large=True)


def _many() -> Iterator[Values]:
    for n in 64, 70, 128, 140, 1024, 1030:
        yield [["aa", "bb"] * n], 1
    yield [["aa"] * 14] * 365, 13


def varied(random: Random) -> list[list[str]]:
    return [random.choices(_LINE, k=length) for length in random.sample(range(2, 16), 3)]


def draw(random: Random, size: int) -> Values:
    return draws.corpus(random, size), random.randint(1, 6)


def _many_sentences(random: Random, count: int) -> Values:
    """At 10,000 of them, there are more tokens than 16 bits can number."""
    sentences = [random.choices(_LINE, k=7) for _ in range(count)]
    sentences[0][0], sentences[-1][-1] = "hh", "ii"
    return sentences, 2


def _long_sentence(random: Random, length: int) -> Values:
    return [["hh", *random.choices(_LINE, k=length - 2), "ii"]], 3


def _wide_window(random: Random, window: int) -> Values:
    """The first word just reaches the second to last, and just misses the last."""
    return [["hh", *random.choices(_LINE, k=window - 1), "ii", "jj"]], window


def _many_words(random: Random, count: int) -> Values:
    """Short sentences, each of which shares a word with the next."""
    words = tokens.made_up(count)
    random.shuffle(words)
    return [words[i : i + 4] for i in range(0, count - 1, 3)], 2


# The window comes first, since a wide one needs a long sentence. Textbook code takes time in the
# square of a sentence's length, and memory in the square of the vocabulary.
AXES = [
    Axis(
        "positions each side", sizes.value_of("window"), _wide_window, [*sizes.ladder(33), WIDEST]
    ),
    Axis(
        "sentences",
        sizes.length_of("sentences"),
        _many_sentences,
        [*sizes.ladder(257), 1025, 10_000],
    ),
    Axis(
        "tokens in a sentence",
        sizes.width_of("sentences"),
        _long_sentence,
        [*sizes.ladder(1025, every=8, start=2), 2049, 4097, 10_500],
        small=24,
    ),
    Axis(
        "distinct words",
        lambda args: len(tokens.vocabulary(args["sentences"])),
        _many_words,
        [*sizes.ladder(257, every=4, start=2), 1025],
        small=24,
    ),
]


def _like_prose(random: Random, shape: Shape) -> Values:
    count, length, types, window = shape
    return tokens.corpus(random, count, length, types), window


def _with_gaps(random: Random, shape: Shape) -> Values:
    (count,) = shape
    return tokens.with_gaps(random, count, length=5, types=43), 3


def _pairs(shape: Shape) -> float:
    count, length, _, window = shape
    return count * length * window


# The largest of these have more distinct pairs than 16 bits can number.
_CROSSED = {
    "sentences": (3, 43, 1103),
    "tokens in a sentence": (17, 139, 1301),
    "words to draw from": (7, 139, 1103),
    "positions each side": (2, 5, 23),
}
CROSSINGS = [
    Crossing("crossed", "text like prose", _like_prose, _CROSSED, 95_000, _pairs),
    Crossing("gaps", "empty and one-word sentences", _with_gaps, {"sentences": (7, 139, 2503)}),
]


def ordinary(sentences: Sequence[Document], window: int) -> bool:
    return any(sentences) and window <= WIDEST


def edge(sentences: Sequence[Document], window: int) -> str:
    if not all(sentences):
        return "empty sentences"
    if any(len(words) == 1 for words in sentences):
        return "sentences of one word"
    if tokens.INHERITED in tokens.vocabulary(sentences):
        return f"the token {tokens.INHERITED!r}"
    return ""


def traits(sentences: Sequence[Document], window: int) -> Mapping[str, bool]:
    return {
        "a word occurs twice in a sentence": any(len(set(s)) < len(s) for s in sentences),
        "a word is within its own window": any(
            word in words[i + 1 : i + 1 + window]
            for words in sentences
            for i, word in enumerate(words)
        ),
        "a sentence is no longer than the window": any(len(s) <= window for s in sentences),
        "a sentence is longer than the window": any(len(s) > window for s in sentences),
    }


def realistic() -> Iterator[Values]:
    random = Random(0)
    yield tokens.like_prose(random, 300, random.choices(range(5, 30), k=100)), 4
