"""Tokens for the ops that count words."""

from collections.abc import Sequence
from itertools import accumulate, chain
from random import Random

from vsem_ref.catalogue.shared import draws
from vsem_ref.formulas.counts import Document

INHERITED = "constructor"  # Every JavaScript object has a member of this name.


def made_up(count: int) -> list[str]:
    """Different tokens, none of which is awkward."""
    return draws.words(len(draws.WORDS) + count)[len(draws.WORDS) :]


def like_prose(random: Random, types: int, lengths: Sequence[int]) -> list[list[str]]:
    """Texts whose words follow Zipf's law."""
    words = made_up(types)
    zipf = list(accumulate(1 / rank for rank in range(1, types + 1)))
    return [random.choices(words, cum_weights=zipf, k=length) for length in lengths]


def corpus(random: Random, count: int, length: int, types: int) -> list[list[str]]:
    """Texts of up to a length, in which words are common or rare, and some come only late.

    One text is there twice, and one has a long run of a single word.
    """
    words = made_up(types)
    lengths = [length, *(random.randint(length // 2 + 1, length) for _ in range(count - 1))]
    texts = like_prose(random, types, lengths)
    for i, text in enumerate(texts, 1):
        so_far = words[: types * i // count + 1]
        text[::2] = random.choices(so_far, k=len(text[::2]))
    texts[0][: length // 4] = words[:1] * (length // 4)
    texts[count // 2] = texts[-1]
    return texts


def with_gaps(random: Random, count: int, length: int, types: int) -> list[list[str]]:
    """A stretch of the texts is empty, and so are both ends. Some others have a single word."""
    texts = corpus(random, count, length, types)
    texts[3::7] = [text[:1] for text in texts[3::7]]
    for i in 0, *range(count // 3, count // 2), count - 1:
        texts[i] = []
    return texts


def vocabulary(texts: Sequence[Document]) -> set[str]:
    return set(chain.from_iterable(texts))
