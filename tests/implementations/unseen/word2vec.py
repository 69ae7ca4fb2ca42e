"""The negative-sampling loss and the skip-gram and CBOW steps."""

import math
from collections import Counter

import mpmath
import numpy as np
from scipy import sparse
from scipy.special import expit, log_expit, logsumexp

from tests.implementations import faulty, sound, variant


def _margins(target, positive, negatives, dtype=float):
    scores = np.array([positive, *negatives], dtype) @ np.array(target, dtype)
    scores[1:] *= -1
    return scores


def _clamped(x):
    return expit(x) if abs(x) <= 6 else float(x > 0)


def _tabulated(x):
    return expit(0.012 * int(83 * (x + 6)) - 6) if abs(x) < 6 else float(x > 0)


@sound("sgns_loss")
def two_class_cross_entropy(target, positive, negatives):
    half = _margins(target, positive, negatives) / 2
    return float((logsumexp([half, -half], axis=0) - half).sum())


@sound("sgns_loss")
def one_logarithm_of_product(target, positive, negatives):
    with mpmath.workdps(40):
        factors = [1 + mpmath.exp(mpmath.fdot(n, target)) for n in negatives]
        return float(
            mpmath.log(mpmath.fprod(factors) * (1 + mpmath.exp(-mpmath.fdot(positive, target))))
        )


@sound("sgns_loss", "float32")
def logits_with_labels(target, positive, negatives):
    x = (np.float32([*negatives, positive]) * np.float32(target)).sum(1)
    labels = np.float32([0] * len(negatives) + [1])
    return float((np.maximum(x, 0) - x * labels + np.log1p(np.exp(-abs(x)))).sum())


@variant("sgns_loss")
def scores_clipped_at_six(target, positive, negatives):
    return float(-log_expit(np.clip(_margins(target, positive, negatives), -6, 6)).sum())


@faulty("sgns_loss")
def log_of_one_minus_sigmoid(target, positive, negatives):
    """Takes log(1 - sigmoid) for negatives, which loses all its digits at large scores."""
    m = _margins(target, positive, negatives)
    return float(-log_expit(m[0]) - np.log(1 - expit(-m[1:])).sum())


@faulty("sgns_loss")
def negatives_summed_inside(target, positive, negatives):
    """In float32, sums the negative scores before the log-sigmoid instead of after."""
    m = _margins(target, positive, negatives, np.float32)
    return float(-log_expit(m[0]) - log_expit(m[1:].sum()))


@faulty("sgns_loss")
def negative_scores_not_negated(target, positive, negatives):
    """Forgets the minus inside the negatives' sigmoid."""
    m = _margins(target, positive, negatives)
    return float(-log_expit(m[0]) - log_expit(-m[1:]).sum())


@faulty("sgns_loss")
def minus_on_first_term_only(target, positive, negatives):
    """Drops the brackets in -(positive term + negative terms)."""
    terms = log_expit(_margins(target, positive, negatives))
    return float(-terms[0] + terms[1:].sum())


@faulty("sgns_loss")
def positive_term_broadcast(target, positive, negatives):
    """Adds the positive term to the array of negative terms, so it counts once per negative."""
    terms = log_expit(_margins(target, positive, negatives))
    return float(-(terms[0] + terms[1:]).sum())


def _result(inputs, outputs):
    return {"inputs": inputs.tolist(), "outputs": outputs.tolist()}


def _step(
    inputs,
    outputs,
    context,
    positive,
    negatives,
    rate,
    *,
    dtype=float,
    sigmoid=expit,
    live=False,
    pool=np.mean,
    share=None,
    movers=None,
    label=lambda position, row: position == 0,
    after=False,
):
    """Walk through the pairs as word2vec does; each option changes one part of the walk."""
    w, old = np.array(inputs, dtype), np.array(outputs, dtype)
    c, hidden = old.copy(), pool(w[list(context)], axis=0)
    error = np.zeros_like(hidden)
    for position, row in enumerate([positive, *negatives]):
        seen = (c if live else old)[row].copy()
        g = dtype(rate * (label(position, row) - sigmoid(seen @ hidden)))
        c[row] += g * hidden
        error += g * (c[row] if after else seen)
    for row in context if movers is None else movers:
        w[row] += error / (share or len(context))
    return _result(w, c)


def _batch(inputs, outputs, context, positive, negatives, dtype=float):
    w, c, rows = np.array(inputs, dtype), np.array(outputs, dtype), [positive, *negatives]
    hidden = w[list(context)].mean(0)
    g = expit(c[rows] @ hidden)
    g[0] -= 1
    return w, c, rows, hidden, g


@sound("sgns_step")
def whole_score_matrix(inputs, outputs, target, positive, negatives, rate):
    w, c = np.array(inputs, float), np.array(outputs, float)
    shape = (len(w), len(c))
    pull = sparse.coo_array(([1.0], ([target], [positive])), shape).toarray()
    push = np.zeros(shape)
    push[target] = np.bincount(np.array(negatives, int), minlength=len(c))
    g = sparse.csr_array((pull + push) * expit(w @ c.T) - pull)
    return _result(w - rate * (g @ c), c - rate * (g.T @ w))


@sound("sgns_step", "float32")
def hyperbolic_tangent_in_single(inputs, outputs, target, positive, negatives, rate):
    w, c = np.float32(inputs), np.float32(outputs)
    rows, signs = [*negatives, positive], np.float32([-1] * len(negatives) + [1])
    g = np.float32(rate / 2) * (signs - np.tanh(c[rows] @ w[target] / 2))
    move = g @ c[rows]
    np.add.at(c, rows, np.outer(g, w[target]))
    w[target] += move
    return _result(w, c)


@sound("sgns_step")
def complex_step_derivative(inputs, outputs, target, positive, negatives, rate):
    def gradient(x, other, sign):
        z = -sign * (x @ other + 1e-30j * other)
        return np.where(z.real > 0, z + np.log(1 + np.exp(-z)), np.log(1 + np.exp(z))).imag * 1e30

    w, c = np.array(inputs, float), np.array(outputs, float)
    dw, dc = np.zeros_like(w), np.zeros_like(c)
    for row, sign in [(positive, 1), *((n, -1) for n in negatives)]:
        dw[target] += gradient(w[target], c[row], sign)
        dc[row] += gradient(c[row], w[target], sign)
    return _result(w - rate * dw, c - rate * dc)


@variant("sgns_step")
def sequential_with_clamp(inputs, outputs, target, positive, negatives, rate):
    return _step(inputs, outputs, [target], positive, negatives, rate, live=True, sigmoid=_clamped)


@variant("sgns_step")
def simultaneous_without_collisions(inputs, outputs, target, positive, negatives, rate):
    negatives = [n for n in negatives if n != positive]
    return _step(inputs, outputs, [target], positive, negatives, rate, dtype=np.float32)


@faulty("sgns_step")
def repeated_rows_buffered(inputs, outputs, target, positive, negatives, rate):
    """Updates through an index array, so only the last update to a repeated row survives."""
    w, c, rows, hidden, g = _batch(inputs, outputs, [target], positive, negatives)
    w[target] -= rate * g @ c[rows]
    c[rows] -= rate * np.outer(g, hidden)
    return _result(w, c)


@faulty("sgns_step")
def target_is_a_view(inputs, outputs, target, positive, negatives, rate):
    """Holds the target as a view, so the outputs move along its already updated value."""
    w, c, rows, _, g = _batch(inputs, outputs, [target], positive, negatives)
    w[target] -= rate * g @ c[rows]
    np.subtract.at(c, rows, rate * np.outer(g, w[target]))
    return _result(w, c)


@faulty("sgns_step")
def two_c_loops_swapped(inputs, outputs, target, positive, negatives, rate):
    """In a sequential float32 step, adds each output to the input's error after moving it."""
    options = {"dtype": np.float32, "live": True, "after": True}
    return _step(inputs, outputs, [target], positive, negatives, rate, **options)


@faulty("sgns_step")
def climbs_the_loss(inputs, outputs, target, positive, negatives, rate):
    """Subtracts label - sigmoid instead of adding it."""
    return _step(inputs, outputs, [target], positive, negatives, -rate)


@faulty("sgns_step")
def label_by_row_number(inputs, outputs, target, positive, negatives, rate):
    """Labels by comparing rows, so a negative equal to the positive becomes a second positive."""
    return _step(
        inputs, outputs, [target], positive, negatives, rate, label=lambda _, r: r == positive
    )


@faulty("sgns_step")
def sigmoid_as_quotient_of_exponentials(inputs, outputs, target, positive, negatives, rate):
    """In float32, computes exp(x) / (1 + exp(x)), which is NaN beyond a score of 88."""
    options = {"dtype": np.float32, "sigmoid": lambda x: np.exp(x) / (1 + np.exp(x))}
    return _step(inputs, outputs, [target], positive, negatives, rate, **options)


@faulty("sgns_step")
def error_assigned_not_added(inputs, outputs, target, positive, negatives, rate):
    """Writes = for += on the target's gradient, so only the last pair moves it."""
    w, c, rows, hidden, g = _batch(inputs, outputs, [target], positive, negatives)
    w[target] -= rate * g[-1] * c[rows[-1]]
    np.subtract.at(c, rows, rate * np.outer(g, hidden))
    return _result(w, c)


@sound("cbow_step")
def bag_of_words_layer(inputs, outputs, context, positive, negatives, rate):
    w, c = np.array(inputs, float), np.array(outputs, float)
    bag = np.bincount(context, minlength=len(w)) / len(context)
    picks = np.equal.outer([positive, *negatives], range(len(c))).astype(float)
    g = picks.T @ (expit(picks @ (c @ w.T @ bag)) - np.eye(len(picks))[0])
    chain = rate * np.outer(bag, g)
    return _result(w - chain @ c, c - chain.T @ w)


@sound("cbow_step", "float32")
def running_mean_in_single(inputs, outputs, context, positive, negatives, rate):
    def pool(rows, axis):
        mean = np.zeros_like(rows[0])
        for n, row in enumerate(rows, 1):
            mean += (row - mean) / n
        return mean

    return _step(inputs, outputs, context, positive, negatives, rate, dtype=np.float32, pool=pool)


@sound("cbow_step")
def lists_with_multiplicities(inputs, outputs, context, positive, negatives, rate):
    w, c, n = [list(r) for r in inputs], [list(r) for r in outputs], len(context)
    for (row, sign), times in Counter([(j, -1) for j in negatives] + [(positive, 1)]).items():
        x = (
            sign
            * math.fsum(
                a * b for i in context for a, b in zip(inputs[i], outputs[row], strict=True)
            )
            / n
        )
        g = sign * times * rate / n * math.exp(-max(x, 0)) / (1 + math.exp(-abs(x)))
        for i in context:
            for d in range(len(w[i])):
                w[i][d] += g * outputs[row][d]
                c[row][d] += g * inputs[i][d]
    return {"inputs": w, "outputs": c}


@variant("cbow_step")
def summed_context(inputs, outputs, context, positive, negatives, rate):
    return _step(inputs, outputs, context, positive, negatives, rate, pool=np.sum, share=1)


@variant("cbow_step")
def corrected_word2vec(inputs, outputs, context, positive, negatives, rate):
    negatives = [n for n in negatives if n != positive]
    return _step(inputs, outputs, context, positive, negatives, rate, live=True, sigmoid=_tabulated)


@faulty("cbow_step")
def whole_error_to_each_word(inputs, outputs, context, positive, negatives, rate):
    """Gives every context word the whole gradient of the mean."""
    return _step(inputs, outputs, context, positive, negatives, rate, share=1)


@faulty("cbow_step")
def faithful_c_port(inputs, outputs, context, positive, negatives, rate):
    """Sequential, tabulated and float32, it does not divide the error by the context size."""
    options = {"dtype": np.float32, "live": True, "sigmoid": _tabulated, "share": 1}
    return _step(
        inputs, outputs, context, positive, [n for n in negatives if n != positive], rate, **options
    )


@faulty("cbow_step")
def repeated_context_moves_once(inputs, outputs, context, positive, negatives, rate):
    """Updates the context through an index array, so a repeated word moves only once."""
    return _step(inputs, outputs, context, positive, negatives, rate, movers=set(context))


@faulty("cbow_step")
def sum_forward_mean_backward(inputs, outputs, context, positive, negatives, rate):
    """Sums the context but still divides its gradient by the context size."""
    return _step(inputs, outputs, context, positive, negatives, rate, pool=np.sum)


@faulty("cbow_step")
def error_divided_inside_loop(inputs, outputs, context, positive, negatives, rate):
    """Divides the error in place inside the loop, so each later context word gets less."""
    w, c, rows, hidden, g = _batch(inputs, outputs, context, positive, negatives)
    error = rate * g @ c[rows]
    np.subtract.at(c, rows, rate * np.outer(g, hidden))
    for row in context:
        error /= len(context)
        w[row] -= error
    return _result(w, c)


@faulty("cbow_step")
def mean_built_in_first_row(inputs, outputs, context, positive, negatives, rate):
    """Accumulates the mean in the first context row without copying it, and so overwrites it."""
    w, c, rows, hidden, g = _batch(inputs, outputs, context, positive, negatives)
    w[context[0]] = hidden
    np.subtract.at(w, list(context), rate * g @ c[rows] / len(context))
    np.subtract.at(c, rows, rate * np.outer(g, hidden))
    return _result(w, c)
