"""Where training ends: at w·c = ln(times the pair is a positive / times it is a negative)."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from vsem_ref.formulas.counts import Document, cooccurrence
from vsem_ref.formulas.sgns import noise_distribution
from vsem_ref.formulas.vectors import dot

Table = Mapping[str, Mapping[str, float]]  # how often each word has each context
Dots = Mapping[tuple[str, str], float]
Noise = Mapping[str, float]
# The chance that a draw trains on a word, given the noise, the target, the positive and that word.
Clash = Callable[[Noise, str, str, str], float]

NEVER = 1e-9  # stands for a count of 0, which has no logarithm
FLOOR = -4  # A pair that is never trained sinks for ever, so all below this count as equal.


@dataclass(frozen=True)
class Setting:
    """All that the optimum depends on, beside the corpus."""

    window: int
    negatives: float
    alpha: float
    count: Callable[[Sequence[Document], int], Table] = cooccurrence
    swapped: bool = False


def _skipped(noise: Noise, target: str, positive: str, word: str) -> float:
    return 0 if word == positive else noise[word]


def _redrawn(noise: Noise, target: str, positive: str, word: str) -> float:
    return _skipped(noise, target, positive, word) / (1 - noise[positive])


def _both_redrawn(noise: Noise, target: str, positive: str, word: str) -> float:
    excluded = sum(noise[w] for w in {target, positive})
    return _skipped(noise, target, positive, word) / (1 - excluded)


def _target_redrawn(noise: Noise, target: str, positive: str, word: str) -> float:
    return noise[word] / (1 - noise[target])


# What becomes of a negative that equals the positive. All of these are sound.
CLASHES: dict[str, Clash] = {
    "counts": lambda noise, target, positive, word: noise[word],
    "is skipped": _skipped,
    "is redrawn": _redrawn,
    "is redrawn, as is the target": _both_redrawn,
    "counts, but the target is redrawn": _target_redrawn,
}


def optima(sentences: Sequence[Document], setting: Setting) -> dict[str, Dots]:
    """The dot products at which a trainer settles, for each way to treat a clash."""
    table, noise = setting.count(sentences, setting.window), _noise(sentences, setting.alpha)

    def optimum(clash: Clash) -> Dots:
        dots = {}
        for w, row in table.items():
            for c, as_positive in row.items():
                draws = sum(n * clash(noise, w, positive, c) for positive, n in row.items())
                as_negative = max(setting.negatives * draws, NEVER)
                dots[(c, w) if setting.swapped else (w, c)] = math.log(as_positive / as_negative)
        return dots

    return {name: optimum(clash) for name, clash in CLASHES.items()}


def _noise(sentences: Sequence[Document], alpha: float) -> Noise:
    tokens = Counter(chain(*sentences))
    if alpha == 0:
        return dict.fromkeys(tokens, 1 / len(tokens))
    return dict(zip(tokens, noise_distribution(list(tokens.values()), alpha)))


def distance(table: Table, first: Dots, second: Dots) -> float:
    """The root mean square difference, over the pairs of a corpus."""
    counts, squares = [], []
    for w, row in table.items():
        for c, count in row.items():
            x, y = (max(dots.get((w, c), FLOOR), FLOOR) for dots in (first, second))
            counts.append(count)
            squares.append((x - y) ** 2)
    return math.sqrt(dot(counts, squares) / sum(counts))


def spread(table: Table, dots: Dots) -> float:
    """How much the dot products of one context differ. Training learns this last."""
    centres: dict[tuple[str, str], float] = {}
    for c, row in table.items():  # The table is symmetric, so a context's row lists its targets.
        centre = dot(row.values(), [dots[w, c] for w in row]) / sum(row.values())
        centres |= {(w, c): centre for w in row}
    return distance(table, dots, centres)
