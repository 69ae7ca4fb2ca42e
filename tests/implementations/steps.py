"""Subjects for `sgns_step` and `cbow_step`. A skip-gram step is a CBOW step with one context."""

import math
from collections import Counter

import numpy as np
from scipy import special

from . import faulty, sound, variant
from .arithmetic import dot, pairwise_sum, sigmoid


def _labelled(positive, negatives):
    return [(positive, 1)] + [(row, 0) for row in negatives]


def _step(
    inputs,
    outputs,
    context,
    positive,
    negatives,
    rate,
    *,
    error=lambda score, label: sigmoid(score) - label,
    sequential=False,
    read_after_write=False,
    forward=None,
    backward=None,
):
    """One step in loops; `forward` and `backward` replace the divisor of the context's sum."""
    inputs, outputs = np.array(inputs, float), np.array(outputs, float)
    if not context:
        return {"inputs": inputs, "outputs": outputs}
    hidden = inputs[context].sum(axis=0) / (forward or len(context))
    seen = outputs if sequential else outputs.copy()
    gradient = np.zeros_like(hidden)
    for row, label in _labelled(positive, negatives):
        before = seen[row].copy()
        size = error(dot(hidden, before), label)
        outputs[row] -= rate * size * hidden
        gradient += size * (outputs[row] if read_after_write else before)
    for row in context:
        inputs[row] -= rate * gradient / (backward or len(context))
    return {"inputs": inputs, "outputs": outputs}


def _scattered(inputs, outputs, context, positive, negatives, rate, dtype=float, add=np.add.at):
    inputs, outputs, rate = np.array(inputs, dtype), np.array(outputs, dtype), dtype(rate)
    if context:
        rows = [positive, *negatives]
        hidden = inputs[context].mean(axis=0)
        errors = special.expit(outputs[rows] @ hidden)
        errors[0] -= 1
        np.add.at(inputs, context, -rate * (errors @ outputs[rows]) / dtype(len(context)))
        add(outputs, rows, -rate * np.outer(errors, hidden))
    return {"inputs": inputs, "outputs": outputs}


def _dense(inputs, outputs, context, positive, negatives, rate):
    """Gradients of whole matrices, with the sigmoid written as a hyperbolic tangent."""
    inputs, outputs = np.array(inputs, float), np.array(outputs, float)
    shares = np.bincount(np.array(context, int), minlength=len(inputs)) / max(len(context), 1)
    draws = np.bincount([positive, *negatives], minlength=len(outputs))
    hidden = shares @ inputs
    errors = draws * (1 + np.tanh(outputs @ hidden / 2)) / 2
    errors[positive] -= 1
    return {
        "inputs": inputs - rate * np.outer(shares, errors @ outputs),
        "outputs": outputs - rate * np.outer(errors, hidden),
    }


def _lists(inputs, outputs, context, positive, negatives, rate):
    """Plain lists, with repeats gathered first and no subtraction from 1."""
    inputs, outputs = [list(row) for row in inputs], [list(row) for row in outputs]
    if context:
        columns = zip(*(inputs[row] for row in context), strict=True)
        hidden = [math.fsum(column) / len(context) for column in columns]
        pulls = Counter({positive: sigmoid(-dot(hidden, outputs[positive], pairwise_sum))})
        for row, times in Counter(negatives).items():
            pulls[row] -= times * sigmoid(dot(hidden, outputs[row], pairwise_sum))
        for d, coordinate in enumerate(hidden):
            move = math.fsum(pull * outputs[row][d] for row, pull in pulls.items())
            for row, times in Counter(context).items():
                inputs[row][d] += rate * move * times / len(context)
            for row, pull in pulls.items():
                outputs[row][d] += rate * pull * coordinate
    return {"inputs": inputs, "outputs": outputs}


def _tabulated(score):
    return sigmoid(0.012 * math.floor(83 * (score + 6)) - 6)


def _word2vec_error(score, label):
    return (_tabulated(score) if abs(score) <= 6 else float(score > 0)) - label


def _gensim_error(score, label):
    return _tabulated(score) - label if abs(score) < 6 else 0.0


def _without(positive, negatives):
    return [row for row in negatives if row != positive]


def _add_by_index(matrix, rows, changes):
    matrix[rows] += changes


def _both(register):
    """Register, for both ops, a function that takes the arguments of `cbow_step` in order."""

    def decorate(function):
        def sgns(inputs, outputs, target, positive, negatives, rate):
            return function(inputs, outputs, [target], positive, negatives, rate)

        def cbow(inputs, outputs, context, positive, negatives, rate):
            return function(inputs, outputs, context, positive, negatives, rate)

        for op, subject in (("sgns_step", sgns), ("cbow_step", cbow)):
            subject.__name__, subject.__doc__ = function.__name__, function.__doc__
            register(op)(subject)
        return function

    return decorate


@_both(sound)
def loops(*arguments):
    return _step(*arguments)


@_both(sound)
def scatter_add(*arguments):
    return _scattered(*arguments)


@_both(sound)
def dense_gradients(*arguments):
    return _dense(*arguments)


@_both(sound)
def plain_lists(*arguments):
    return _lists(*arguments)


@_both(lambda op: sound(op, precision="float32"))
def single_precision(*arguments):
    return _scattered(*arguments, dtype=np.float32)


@_both(variant)
def sequential(*arguments):
    """Each output row moves at once, so a repeated row is scored at its new value."""
    return _step(*arguments, sequential=True)


@_both(variant)
def word2vec_c(inputs, outputs, context, positive, negatives, rate):
    """Sequential, the sigmoid table clamped beyond 6, and no negative equal to the positive."""
    arguments = inputs, outputs, context, positive, _without(positive, negatives), rate
    return _step(*arguments, error=_word2vec_error, sequential=True)


@variant("sgns_step")
def gensim(inputs, outputs, target, positive, negatives, rate):
    """As word2vec.c, but a pair whose score is 6 or more in size makes no update."""
    arguments = inputs, outputs, [target], positive, _without(positive, negatives), rate
    return _step(*arguments, error=_gensim_error, sequential=True)


@variant("sgns_step")
def collisions_dropped(inputs, outputs, target, positive, negatives, rate):
    """An exact step that drops negatives equal to the positive."""
    return _step(inputs, outputs, [target], positive, _without(positive, negatives), rate)


@_both(faulty)
def repeated_output_lost(*arguments):
    """Adds through an index array, so a repeated output row keeps only its last change."""
    return _scattered(*arguments, add=_add_by_index)


@_both(faulty)
def output_read_after_update(*arguments):
    """The input's gradient uses each output row after that row has moved."""
    return _step(*arguments, read_after_write=True)


@_both(faulty)
def ascent(inputs, outputs, context, positive, negatives, rate):
    """Steps up the gradient."""
    return _step(inputs, outputs, context, positive, negatives, -rate)


@_both(faulty)
def exponential_overflows(*arguments):
    """Computes the sigmoid as exp(x) / (1 + exp(x)), which is NaN beyond 709."""
    return _step(*arguments, error=lambda x, label: np.exp(x) / (1 + np.exp(x)) - label)


@faulty("sgns_step")
def squared_error_gradient(inputs, outputs, target, positive, negatives, rate):
    """Multiplies each error by the sigmoid's derivative, as for a squared loss."""

    def error(score, label):
        return (sigmoid(score) - label) * sigmoid(score) * sigmoid(-score)

    return _step(inputs, outputs, [target], positive, negatives, rate, error=error)


@faulty("sgns_step")
def clamped_the_wrong_way(inputs, outputs, target, positive, negatives, rate):
    """Follows word2vec.c, but the sigmoid is 1 below -6 as well as above 6."""

    def error(score, label):
        return _word2vec_error(abs(score) if score < -6 else score, label)

    arguments = inputs, outputs, [target], positive, _without(positive, negatives), rate
    return _step(*arguments, error=error, sequential=True)


@faulty("sgns_step")
def negative_equal_to_target_dropped(inputs, outputs, target, positive, negatives, rate):
    """Drops negatives whose index equals the target's, which is a row of the other matrix."""
    return _step(inputs, outputs, [target], positive, _without(target, negatives), rate)


@faulty("sgns_step")
def row_zero_never_negative(inputs, outputs, target, positive, negatives, rate):
    """Takes the negative with index 0 for a missing one."""
    return _step(inputs, outputs, [target], positive, _without(0, negatives), rate)


@faulty("sgns_step")
def input_ignores_negatives(inputs, outputs, target, positive, negatives, rate):
    """Moves the input row by the positive's gradient alone."""
    moved = _step(inputs, outputs, [target], positive, [], rate)["inputs"]
    return _step(inputs, outputs, [target], positive, negatives, rate) | {"inputs": moved}


@faulty("cbow_step")
def whole_error_to_each_context(inputs, outputs, context, positive, negatives, rate):
    """Averages the context, but does not divide its gradient by the number of rows."""
    return _step(inputs, outputs, context, positive, negatives, rate, backward=1)


@faulty("cbow_step")
def word2vec_c_whole_error(inputs, outputs, context, positive, negatives, rate):
    """All of word2vec.c, including the undivided gradient of the context."""
    arguments = inputs, outputs, context, positive, _without(positive, negatives), rate
    return _step(*arguments, error=_word2vec_error, sequential=True, backward=1)


@faulty("cbow_step")
def sum_forward_mean_backward(inputs, outputs, context, positive, negatives, rate):
    """Sums the context, but divides its gradient as for a mean."""
    return _step(inputs, outputs, context, positive, negatives, rate, forward=1)


@faulty("cbow_step")
def repeated_context_once(inputs, outputs, context, positive, negatives, rate):
    """Counts a repeated context row once."""
    return _step(inputs, outputs, sorted(set(context)), positive, negatives, rate)


@faulty("cbow_step")
def divides_by_full_window(inputs, outputs, context, positive, negatives, rate):
    """Divides by the size of a symmetric window, one too many when the context is odd."""
    size = len(context) + len(context) % 2
    return _step(inputs, outputs, context, positive, negatives, rate, forward=size, backward=size)
