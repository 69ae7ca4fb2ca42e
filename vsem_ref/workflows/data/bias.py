"""Measuring and removing bias, with lists of words as a user names them."""

from collections.abc import Sequence
from typing import NamedTuple

from vsem_ref.files.vectors.dense import write_rows
from vsem_ref.formulas.bias import bias_direction, debiased, direct_bias, relative_norm_distance
from vsem_ref.formulas.vectors import Embedding, cosine
from vsem_ref.formulas.weat import weat, weat_p_value
from vsem_ref.workflows.data.lookup import Lexicon

NO_LEAN = 1e-6  # A cosine so small is what float32 leaves of a neutralised word's 0.


class Lean(NamedTuple):
    word: str
    cosine: float
    leans_to: str


class Bias(NamedTuple):
    direct_bias: float
    relative_norm_distance: float
    weat_effect_size: float | None  # These two need a second list of words.
    weat_p_value: float | None
    words: list[Lean]  # the furthest leaning first


class Removed(NamedTuple):
    neutralised: int
    equalised_pairs: int
    output: str


def measure(vectors: Embedding, targets: str, pairs: str, against: str | None, k: int) -> Bias:
    lexicon = Lexicon(vectors)
    defining = lexicon.pairs(pairs)
    first, second = [vectors[a] for a, _ in defining], [vectors[b] for _, b in defining]
    words = {word: vectors[word] for word in lexicon.words(targets)}
    neutral, direction = list(words.values()), bias_direction(list(zip(first, second)))
    effect_size = p_value = None
    if against:
        others = [vectors[word] for word in lexicon.words(against)]
        effect_size = weat(neutral, others, first, second)
        p_value = weat_p_value(neutral, others, first, second)
    leans = [_lean(word, cosine(v, direction), defining[0]) for word, v in words.items()]
    return Bias(
        direct_bias(neutral, direction),
        relative_norm_distance(neutral, first, second),
        effect_size,
        p_value,
        sorted(leans, key=lambda lean: -abs(lean.cosine))[:k],
    )


def remove(
    vectors: Embedding, output: str, pairs: str, keep: str | None, equalise: str | None
) -> Removed:
    """Write the debiased vectors as they are made, so that they are never all in memory."""
    lexicon = Lexicon(vectors)
    defining = lexicon.pairs(pairs)
    equal = lexicon.pairs(equalise) if equalise else []
    kept = {word for pair in defining + equal for word in pair}
    if keep:
        kept.update(lexicon.words(keep))
    direction = bias_direction([[vectors[word] for word in pair] for pair in defining])
    write_rows(output, debiased(vectors, direction, kept, equal), len(vectors), len(direction))
    return Removed(len(vectors) - len(kept), len(equal), output)


def _lean(word: str, along: float, sides: Sequence[str]) -> Lean:
    if abs(along) <= NO_LEAN:
        return Lean(word, along, "neither")
    return Lean(word, along, sides[0] if along > 0 else sides[1])
