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


def vocabulary(texts: Sequence[Document]) -> set[str]:
    return set(chain.from_iterable(texts))
