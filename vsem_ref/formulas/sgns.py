"""Skip-gram with negative sampling: learn vectors by telling real neighbours from noise."""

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
    return lambda k: random.choices(range(len(cumulative)), cum_weights=cumulative, k=k)


def sigmoid(x: float) -> float:
    """σ(x) = 1 / (1 + e⁻ˣ), written so that the exponential cannot overflow.

    >>> sigmoid(0), sigmoid(-1000), sigmoid(1000)
    (0.5, 0.0, 1.0)
    """
    small = math.exp(-abs(x))
    return (1 if x >= 0 else small) / (1 + small)


def surprise(x: float) -> float:
    """−ln σ(x), which stays finite where σ(x) rounds to 0.

    >>> round(surprise(0), 3), surprise(-1000)
    (0.693, 1000.0)
    """
    return math.log1p(math.exp(-abs(x))) + (0 if x >= 0 else -x)


def sgns_loss(target: Vector, positive: Vector, negatives: Matrix) -> float:
    """−ln σ(c₊·w) − Σ ln σ(−cᵢ·w).

    >>> round(sgns_loss([0.5, -0.2], [0.3, 0.8], [[-0.4, 0.1], [0.6, 0.9]]), 4)
    2.0423
    """
    target = checks.vector("target", target)
    positive = checks.vector("positive", positive, len(target))
    negatives = checks.matrix("negatives", negatives, len(target))
    return loss([dot(c, target) for c in [positive, *negatives]])


def loss(scores: Vector) -> float:
    """The loss from the dot products c·w: the positive's first, then the negatives'."""
    return math.fsum([surprise(scores[0]), *[surprise(-x) for x in scores[1:]]])


def errors(scores: Vector) -> list[float]:
    """The derivative of the loss by each dot product: e = σ(c·w) − label.

    >>> errors([0, 0, 0])
    [-0.5, 0.5, 0.5]
    """
    return [-sigmoid(-scores[0]), *map(sigmoid, scores[1:])]  # σ(x) − 1 = −σ(−x)


def learn(
    target: Vector, outputs: list[list[float]], samples: Sequence[int], rate: float
) -> tuple[Vector, list[float]]:
    """Move the sampled outputs down ∂L/∂c = e·w. Return ∂L/∂w = Σ e·c, and the dot products.

    The first sample is the positive. Every gradient is taken at the old values.
    """
    old = [outputs[row] for row in samples]
    scores = [dot(c, target) for c in old]
    gradient = [0.0] * len(target)
    for row, c, error in zip(samples, old, errors(scores)):
        gradient = add(gradient, c, error)
        outputs[row] = add(outputs[row], target, -rate * error)
    return gradient, scores


def sgns_update(weights: Weights, target: int, samples: Sequence[int], rate: float) -> list[float]:
    """One step, in place. Returns the dot products that it started from."""
    gradient, scores = learn(weights.inputs[target], weights.outputs, samples, rate)
    weights.inputs[target] = add(weights.inputs[target], gradient, -rate)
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
    copies = [[list(map(float, row)) for row in rows] for rows in (inputs, outputs)]
    return Weights(*copies), samples
