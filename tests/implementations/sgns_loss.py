"""Subjects for `sgns_loss`."""

import math

import numpy as np
from scipy import special

from . import faulty, sound, variant
from .arithmetic import dot, kahan_sum, running_sum, sigmoid, softplus


def _margins(target, positive, negatives, add=running_sum):
    """The scores, signed so that the loss is the sum of -ln sigmoid(margin)."""
    return [dot(target, positive, add)] + [-dot(target, other, add) for other in negatives]


def _loss(margins):
    return running_sum(softplus(-margin) for margin in margins)


@sound("sgns_loss")
def softplus_loop(target, positive, negatives):
    return _loss(_margins(target, positive, negatives))


@sound("sgns_loss")
def kahan_reversed(target, positive, negatives):
    margins = _margins(target, positive, negatives, kahan_sum)
    return kahan_sum(np.logaddexp(0, -margin) for margin in reversed(margins))


@sound("sgns_loss")
def scipy_log_expit(target, positive, negatives):
    scores = np.array([positive, *negatives], float) @ np.array(target, float)
    return -special.log_expit(scores[0]) - special.log_expit(-scores[1:]).sum()


@sound("sgns_loss")
def cross_entropy_with_logits(target, positive, negatives):
    scores = np.einsum("ij,j->i", np.array([positive, *negatives], float), np.array(target, float))
    labels = np.arange(len(scores)) == 0
    return np.sum(np.maximum(scores, 0) - scores * labels + np.log(1 + np.exp(-np.abs(scores))))


@sound("sgns_loss", precision="float32")
def single_precision(target, positive, negatives):
    scores = np.array([positive, *negatives], np.float32) @ np.array(target, np.float32)
    scores[0] *= -1
    return np.logaddexp(np.float32(0), scores).sum()


@variant("sgns_loss")
def clipped_scores(target, positive, negatives):
    """Clips each score to [-6, 6] before the sigmoid."""
    return _loss(np.clip(_margins(target, positive, negatives), -6, 6))


@faulty("sgns_loss")
def negatives_merged(target, positive, negatives):
    """Adds the scores of the negatives before the log-sigmoid."""
    first, *rest = _margins(target, positive, negatives)
    return _loss([first, sum(rest)] if rest else [first])


@faulty("sgns_loss")
def negatives_not_negated(target, positive, negatives):
    """Scores the negatives as if they were positives."""
    return _loss(dot(target, other) for other in [positive, *negatives])


@variant("sgns_loss")
def log_likelihood(target, positive, negatives):
    """Returns the loss with the opposite sign."""
    return -softplus_loop(target, positive, negatives)


@faulty("sgns_loss")
def sigmoid_underflows(target, positive, negatives):
    """Takes the logarithm of the sigmoid itself, which is 0 below a score of about -745."""
    return -np.log([sigmoid(margin) for margin in _margins(target, positive, negatives)]).sum()


@faulty("sgns_loss")
def one_minus_sigmoid(target, positive, negatives):
    """Uses ln(1 - sigmoid(score)) for negatives, which cancels, and is infinite from 37 on."""
    first, *rest = _margins(target, positive, negatives)
    return softplus(-first) - np.log([1 - sigmoid(-margin) for margin in rest]).sum()


@faulty("sgns_loss")
def exponential_overflows(target, positive, negatives):
    """Computes ln(1 + exp(x)) as written, which raises an error beyond 709."""
    return sum(math.log1p(math.exp(-margin)) for margin in _margins(target, positive, negatives))


@faulty("sgns_loss")
def repeated_negatives_once(target, positive, negatives):
    """Counts identical negatives once."""
    return softplus_loop(target, positive, dict.fromkeys(map(tuple, negatives)))


@faulty("sgns_loss")
def five_negatives_at_most(target, positive, negatives):
    """Ignores the negatives after the fifth."""
    return softplus_loop(target, positive, negatives[:5])
