"""Sums, products and lengths that several subjects share."""

import math

import numpy as np


def running_sum(values):
    """Add from left to right; the built-in `sum` compensates from Python 3.12 on."""
    total = 0.0
    for value in values:
        total += value
    return total


def kahan_sum(values):
    total = lost = 0.0
    for value in values:
        corrected = value - lost
        larger = total + corrected
        lost = (larger - total) - corrected
        total = larger
    return total


def pairwise_sum(values):
    values = list(values)
    if len(values) <= 2:
        return running_sum(values)
    half = len(values) // 2
    return pairwise_sum(values[:half]) + pairwise_sum(values[half:])


def dot(v, w, add=running_sum):
    return add([x * y for x, y in zip(v, w, strict=True)])


def cos(v, w, add=running_sum):
    return dot(v, w, add) / (math.sqrt(dot(v, v, add)) * math.sqrt(dot(w, w, add)))


def unit(vectors, dtype=float):
    """Scale a vector, or each row of a matrix, to unit length."""
    array = np.array(vectors, dtype=dtype)
    return array / np.linalg.norm(array, axis=-1, keepdims=True)


def sigmoid(x):
    if x >= 0:
        return 1 / (1 + math.exp(-x))
    return math.exp(x) / (1 + math.exp(x))


def softplus(x):
    return max(x, 0) + math.log1p(math.exp(-abs(x)))
