"""The wrong settings of a trainer. Each has an optimum of its own, by which it is recognised."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

from vsem_ref.catalogue.word2vec.faults import MATRICES_SWAPPED
from vsem_ref.catalogue.word2vec.training.optima import Setting, Table
from vsem_ref.formulas.counts import Document, cooccurrence
from vsem_ref.formulas.training import keep_probability
from vsem_ref.formulas.vectors import dot
from vsem_ref.oracle.definition import AnyFault, Fault

KEPT = 12_000  # The corpus is subsampled again until so many tokens give steady counts.
_ALPHAS, _WINDOWS = (0, 0.25, 0.5, 0.75, 1), (1, 2, 3, 4, 5)

WRONG_EXPONENT: AnyFault = Fault(
    "wrong-noise-exponent",
    "Negatives are drawn with another exponent than α.",
    "Draw them in proportion to count^α.",
)
WRONG_NEGATIVES: AnyFault = Fault(
    "wrong-number-of-negatives",
    "Each pair gets another number of negatives than was asked for.",
    "Draw `negatives` of them for every pair.",
)
WRONG_WINDOW: AnyFault = Fault(
    "wrong-window",
    "The window is another size than was asked for.",
    "Pair each word with all within ±window.",
)
DYNAMIC_WINDOW: AnyFault = Fault(
    "dynamic-window",
    "The window is drawn afresh at each position, so far words count less.",
    "Use the whole window, as gensim does with shrink_windows=False.",
)
ONE_SIDED: AnyFault = Fault(
    "one-sided-window", "Contexts come from one side only.", "Take them from both."
)
SUBSAMPLING: AnyFault = Fault(
    "subsampling",
    "Frequent words are subsampled.",
    "Keep every token, as gensim does with sample=0.",
)
FAULTS = [
    *(WRONG_EXPONENT, WRONG_NEGATIVES, WRONG_WINDOW),
    *(DYNAMIC_WINDOW, ONE_SIDED, SUBSAMPLING, MATRICES_SWAPPED),
]


class Mistaken(NamedTuple):
    fault: AnyFault
    words: str  # to follow "the optimum for"
    setting: Setting


def mistaken(asked: Setting) -> list[Mistaken]:
    """The settings that a trainer may have used in place of the one that it was given."""
    found = [
        *(Mistaken(WRONG_EXPONENT, f"α = {a}", replace(asked, alpha=a)) for a in _ALPHAS),
        *(Mistaken(WRONG_WINDOW, f"a window of {n}", replace(asked, window=n)) for n in _WINDOWS),
        Mistaken(DYNAMIC_WINDOW, "a dynamic window", replace(asked, count=_dynamic)),
        Mistaken(ONE_SIDED, "right contexts only", replace(asked, count=_to_the_right)),
        Mistaken(ONE_SIDED, "left contexts only", replace(asked, count=_to_the_left)),
        Mistaken(MATRICES_SWAPPED, "swapped matrices", replace(asked, swapped=True)),
    ]
    negatives = {
        "twice the negatives": 2 * asked.negatives,
        "one set of negatives for a whole window": asked.negatives / (2 * asked.window),
        **{f"negatives = {k}": k for k in (1, 2, 3, 5, 10)},
    }
    for words, count in negatives.items():
        found.append(Mistaken(WRONG_NEGATIVES, words, replace(asked, negatives=count)))
    for threshold in 1e-3, 1e-2, 0.05:
        subsampled = replace(asked, count=partial(_subsampled, threshold))
        found.append(Mistaken(SUBSAMPLING, f"subsampling at {threshold}", subsampled))
    return [wrong for wrong in found if wrong.setting != asked]


def _dynamic(sentences: Sequence[Document], window: int) -> Table:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for radius in range(1, window + 1):
        for word, row in cooccurrence(sentences, radius).items():
            table[word].update(row)
    return table


def _to_the_right(sentences: Sequence[Document], window: int) -> Table:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for after, word in enumerate(sentence, 1):
            table[word].update(sentence[after : after + window])
    return table


def _to_the_left(sentences: Sequence[Document], window: int) -> Table:
    return _to_the_right([sentence[::-1] for sentence in sentences], window)


def _subsampled(threshold: float, sentences: Sequence[Document], window: int) -> Table:
    tokens, random = Counter(chain(*sentences)), Random(0)
    keep = dict(zip(tokens, keep_probability(list(tokens.values()), threshold)))
    passes = round(KEPT / dot(keep.values(), tokens.values()))
    kept = [[w for w in text if random.random() < keep[w]] for text in [*sentences] * passes]
    return cooccurrence(kept, window)
