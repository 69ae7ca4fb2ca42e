"""What learning and encoding share: how a word is first spelled, and how a pair is joined."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

from vsem_ref.formulas.subwords import END, Pair, merge, spell
from vsem_ref.oracle.definition import AnyFault, Choice, Fault, Option

Pieces = Sequence[str]
Spelling = Callable[[str], Pieces]
Join = Callable[[Pieces, Pair], Pieces]

ENDING = Choice[Spelling](
    "ending",
    {
        "joined": Option("</w> is joined to the last character", spell),
        "separate": Option("</w> is a piece of its own", lambda word: [*word, END]),
        "none": Option("the end of a word is not marked", list),
        "underscore": Option(
            "_ is a last piece, as in Jurafsky and Martin", lambda word: [*word, "_"]
        ),
        "start": Option("▁ is a first piece, as in SentencePiece", lambda word: ["▁", *word]),
    },
)


def merge_once(pieces: Pieces, pair: Pair) -> Pieces:
    for i, found in enumerate(pairwise(pieces)):
        if found == pair:
            return [*pieces[:i], "".join(pair), *pieces[i + 2 :]]
    return pieces


def merge_as_text(pieces: Pieces, pair: Pair) -> Pieces:
    return " ".join(pieces).replace(" ".join(pair), "".join(pair)).split()


def merge_from_the_right(pieces: Pieces, pair: Pair) -> Pieces:
    left, right = _mirrored(pair)
    return _mirrored(merge(_mirrored(pieces), (left, right)))


def _mirrored(pieces: Pieces) -> Pieces:
    return [piece[::-1] for piece in reversed(pieces)]


AS_TEXT: AnyFault = Fault(
    "merge-ignores-boundaries",
    "A merge is a text replacement, so it also joins the ends of longer pieces.",
    "Match whole pieces.",
)
FROM_THE_RIGHT: AnyFault = Fault(
    "merged-from-the-right",
    "Overlapping pairs are merged from the right.",
    "Go from left to right.",
)
ONLY_ONCE: AnyFault = Fault(
    "first-occurrence-only",
    "A merge joins only the first occurrence in each word.",
    "Join all of them.",
)


def short_words(random: Random, count: int) -> dict[str, int]:
    """Words with their counts, of so few letters that pairs repeat, overlap and tie."""
    spelled = (
        "".join(random.choice("aabc") for _ in range(random.randint(2, 7))) for _ in range(count)
    )
    return {word: random.randint(1, 6) for word in spelled}


def like_english(random: Random, count: int) -> dict[str, int]:
    """Words made of common syllables, with counts that follow Zipf's law."""
    syllables = [
        "ing",
        "er",
        "the",
        "ss",
        "re",
        "tion",
        "al",
        "lo",
        "w",
        "est",
        "un",
        "e",
        "s",
        "l",
    ]
    words = ("".join(random.choices(syllables, k=random.randint(1, 4))) for _ in range(count))
    return {word: 2 * count // rank for rank, word in enumerate(words, 1)}


def odd_characters(words: Sequence[str]) -> str:
    """What is unusual in some words, to follow "except on"."""
    if not all(map(str.isalpha, words)):
        return "punctuation"
    return "words of one letter" if 1 in map(len, words) else ""
