"""Skip-gram with negative sampling: learn vectors by telling real neighbours from noise.

The model says that c is a real context of w with probability σ(c·w). Its loss on one real context
and k words of noise is

    L = −[ log σ(c_pos·w) + Σ log σ(−c_neg·w) ]
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document, context
from vsem_ref.formulas.pmi import smoothed
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot


class Weights(NamedTuple):
    inputs: list[list[float]]  # each word's vector as a target
    outputs: list[list[float]]  # each word's vector as a context


def pairs(sentence: Document, window: int) -> Iterator[tuple[str, str]]:
    """The positive examples: each target with each context within ±window.

    >>> list(pairs(["apricot", "jam", "jar"], window=1))
    [('apricot', 'jam'), ('jam', 'apricot'), ('jam', 'jar'), ('jar', 'jam')]
    """
    checks.tokens("sentence", sentence)
    window = checks.integer("window", window, least=1)
    for position, target in enumerate(sentence):
        for neighbour in context(sentence, position, window):
            yield target, neighbour


def noise_distribution(counts: Vector, alpha: float = 0.75) -> list[float]:
    """n^α / Σ n^α: how often each word is drawn as a negative. It is PMI's smoothing again.

    >>> [round(p, 3) for p in noise_distribution([16, 1], alpha=0.75)]
    [0.889, 0.111]
    """
    return smoothed(counts, alpha)


def noise_sampler(counts: Vector, alpha: float, random: Random) -> Callable[[int], list[int]]:
    """A function that draws k negatives, as row numbers.

    >>> noise_sampler([0, 5, 0], 0.75, Random(0))(3)
    [1, 1, 1]
    """
    cumulative = list(accumulate(noise_distribution(counts, alpha)))

    def draw(k: int) -> list[int]:
        return random.choices(range(len(cumulative)), cum_weights=cumulative, k=k)

    return draw


def sigmoid(x: float) -> float:
    """σ(x) = 1 / (1 + e⁻ˣ): a dot product, squashed into a probability.

    >>> sigmoid(0), sigmoid(-1000), sigmoid(1000)
    (0.5, 0.0, 1.0)
    """
    if x >= 0:
        return 1 / (1 + math.exp(-x))
    return math.exp(x) / (math.exp(x) + 1)  # The same times eˣ/eˣ, as e⁻ˣ might overflow.


def log_sigmoid(x: float) -> float:
    """ln σ(x) = −ln(1 + e⁻ˣ), which stays finite where σ(x) rounds to 0.

    >>> round(log_sigmoid(0), 3), log_sigmoid(-1000)
    (-0.693, -1000.0)
    """
    if x >= 0:
        return -math.log1p(math.exp(-x))
    return x - math.log1p(math.exp(x))


def surprise(x: float) -> float:
    """−ln σ(x): one term of a loss, which is large when the right answer seemed unlikely."""
    return -log_sigmoid(x)


def sgns_loss(target: Vector, positive: Vector, negatives: Matrix) -> float:
    """−[ln σ(c_pos·w) + Σ ln σ(−c_neg·w)]: low when w is like its context and unlike the noise.

    >>> round(sgns_loss([0.5, -0.2], [0.3, 0.8], [[-0.4, 0.1], [0.6, 0.9]]), 4)
    2.0423
    """
    w = checks.vector("target", target)
    c_pos = checks.vector("positive", positive, len(w))
    negatives = checks.matrix("negatives", negatives, len(w))
    return loss([dot(c, w) for c in [c_pos, *negatives]])


def loss(scores: Vector) -> float:
    """The loss, given the dot products c·w: the positive's first, then the negatives'."""
    positive, *negatives = scores
    return -(log_sigmoid(positive) + math.fsum(log_sigmoid(-negative) for negative in negatives))


def errors(scores: Vector) -> list[float]:
    """The loss's slope in each dot product: σ(c_pos·w) − 1, and then each σ(c_neg·w).

    >>> errors([0, 0, 0])
    [-0.5, 0.5, 0.5]
    """
    positive, *negatives = scores
    # σ(x) − 1 is −σ(−x), which keeps its digits when σ(x) is nearly 1.
    return [-sigmoid(-positive), *map(sigmoid, negatives)]


def learn(
    w: Vector, outputs: list[list[float]], samples: Sequence[int], rate: float
) -> tuple[Vector, list[float]]:
    """The contexts' half of a step, in place. Returns ∂L/∂w for the other half, and each c·w.

        c ← c − η · error · w        ∂L/∂w = Σ error · c

    The first sample is the positive. Every gradient is taken at the old values.
    """
    contexts = [outputs[row] for row in samples]
    scores = [dot(c, w) for c in contexts]
    gradient = [0.0] * len(w)
    for row, c, error in zip(samples, contexts, errors(scores)):
        gradient = add(gradient, c, times=error)
        outputs[row] = add(outputs[row], w, times=-rate * error)
    return gradient, scores


def sgns_update(weights: Weights, target: int, samples: Sequence[int], rate: float) -> list[float]:
    """One step, in place: the contexts learn, and w ← w − η · ∂L/∂w. Returns each old c·w."""
    w = weights.inputs[target]
    gradient, scores = learn(w, weights.outputs, samples, rate)
    weights.inputs[target] = add(w, gradient, times=-rate)
    return scores


def sgns_step(
    inputs: Matrix,
    outputs: Matrix,
    target: int,
    positive: int,
    negatives: Sequence[int],
    rate: float,
) -> Weights:
    """Both matrices after one gradient step on `sgns_loss`. Repeated rows add up.

    >>> sgns_step([[1]], [[0], [0]], target=0, positive=0, negatives=[1, 1], rate=1)
    Weights(inputs=[[1.0]], outputs=[[0.5], [-1.0]])
    """
    weights, samples = checked_copy(inputs, outputs, positive, negatives)
    target = checks.integer("target", target, 0, len(inputs) - 1)
    sgns_update(weights, target, samples, checks.positive("rate", rate))
    return weights


def checked_copy(
    inputs: Matrix, outputs: Matrix, positive: int, negatives: Sequence[int]
) -> tuple[Weights, list[int]]:
    """Weights that a step may change, and its sampled rows."""
    inputs = checks.points("inputs", inputs)
    outputs = checks.points("outputs", outputs, len(inputs[0]))
    positive = checks.integer("positive", positive, 0, len(outputs) - 1)
    samples = [positive, *checks.indices("negatives", negatives, len(outputs))]
    return Weights(_copy(inputs), _copy(outputs)), samples


def _copy(matrix: Matrix) -> list[list[float]]:
    return [list(map(float, row)) for row in matrix]
