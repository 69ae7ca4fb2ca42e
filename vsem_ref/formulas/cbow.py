"""CBOW: SGNS with the mean of the context in place of the target."""

from collections.abc import Sequence

from vsem_ref.formulas import checks
from vsem_ref.formulas.sgns import Weights, checked_copy, learn
from vsem_ref.formulas.vectors import Matrix, add, mean


def cbow_update(
    weights: Weights, context: Sequence[int], samples: Sequence[int], rate: float
) -> list[float]:
    """One step, in place. Each of n context words is 1/n of the mean, so gets 1/n of its gradient.

    word2vec.c and gensim leave that 1/n out; kōan put it back.
    """
    hidden = mean([weights.inputs[row] for row in context])
    gradient, scores = learn(hidden, weights.outputs, samples, rate)
    for row in context:
        weights.inputs[row] = add(weights.inputs[row], gradient, times=-rate / len(context))
    return scores


def cbow_step(
    inputs: Matrix,
    outputs: Matrix,
    context: Sequence[int],
    positive: int,
    negatives: Sequence[int],
    rate: float,
) -> Weights:
    """Both matrices after one gradient step.

    >>> cbow_step([[1], [-1]], [[1]], context=[0, 1], positive=0, negatives=[], rate=1).inputs
    [[1.25], [-0.75]]
    """
    weights, samples = checked_copy(inputs, outputs, positive, negatives)
    context = checks.indices("context", context, len(inputs))
    if not context:
        raise ValueError("context is empty")
    cbow_update(weights, context, samples, checks.positive("rate", rate))
    return weights
