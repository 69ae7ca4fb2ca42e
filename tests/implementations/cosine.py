"""Subjects for `cosine`."""

import math
from fractions import Fraction

import numpy as np
from scipy.spatial import distance
from sklearn.metrics.pairwise import cosine_similarity

from . import faulty, sound, variant
from .arithmetic import cos, dot, kahan_sum, pairwise_sum, unit


def _lengths(v, w):
    return math.hypot(*v) * math.hypot(*w)


@sound("cosine")
def plain_loop(v, w):
    return cos(v, w)


@sound("cosine")
def reversed_with_one_root(v, w):
    v, w = v[::-1], w[::-1]
    return dot(v, w) / math.sqrt(dot(v, v) * dot(w, w))


@sound("cosine")
def kahan(v, w):
    return cos(v, w, kahan_sum)


@sound("cosine")
def pairwise_and_clamped(v, w):
    return max(-1.0, min(1.0, cos(v, w, pairwise_sum))) if any(v) and any(w) else 0.0


@sound("cosine")
def normalise_first(v, w):
    """Gives NaN for a zero vector, and may exceed 1 by a rounding error."""
    return dot(unit(v), unit(w))


@sound("cosine")
def exact_fractions(v, w):
    v, w = [Fraction(x) for x in v], [Fraction(x) for x in w]
    product = dot(v, w, sum)
    return math.copysign(math.sqrt(product**2 / (dot(v, v, sum) * dot(w, w, sum))), product)


@sound("cosine")
def from_the_chord(v, w):
    return 1 - np.sum((unit(v) - unit(w)) ** 2) / 2


@sound("cosine")
def scipy_distance(v, w):
    return 1 - distance.cosine(np.array(v, float), np.array(w, float))


@sound("cosine")
def scikit_learn(v, w):
    return cosine_similarity([v], [w])[0, 0]


@sound("cosine", precision="float32")
def single_precision(v, w):
    v, w = np.array(v, np.float32), np.array(w, np.float32)
    return v @ w / (np.linalg.norm(v) * np.linalg.norm(w))


@sound("cosine", precision="float32")
def single_precision_running_sum(v, w):
    return np.cumsum(unit(v, np.float32) * unit(w, np.float32))[-1]


@variant("cosine")
def small_guard_added(v, w):
    """Adds 1e-8 to the product of the lengths."""
    return dot(v, w) / (_lengths(v, w) + 1e-8)


@variant("cosine")
def product_floored(v, w):
    """Floors the product of the lengths at 1e-8, as older torch manuals say."""
    return dot(v, w) / max(_lengths(v, w), 1e-8)


@variant("cosine")
def returns_distance(v, w):
    """Returns 1 minus the cosine."""
    return 1 - cos(v, w)


@faulty("cosine")
def large_guard(v, w):
    """Adds 1e-6 to the product of the lengths."""
    return dot(v, w) / (_lengths(v, w) + 1e-6)


@faulty("cosine")
def guard_under_the_root(v, w):
    """Adds 1e-8 to the product of the squared lengths, which amounts to a guard of 1e-4."""
    return dot(v, w) / math.sqrt(dot(v, v) * dot(w, w) + 1e-8)


def _wrapped(v, w, bits):
    if not all(isinstance(x, int) and abs(x) < 2 ** (bits - 1) for x in v + w):
        return cos(v, w)
    half = 2 ** (bits - 1)
    return ((dot(v, w, sum) + half) % (2 * half) - half) / _lengths(v, w)


@faulty("cosine")
def int8_dot(v, w):
    """The dot product of vectors that fit into 8-bit integers wraps at 8 bits."""
    return _wrapped(v, w, 8)


@faulty("cosine")
def int32_dot(v, w):
    """The dot product of integer vectors wraps at 32 bits."""
    return _wrapped(v, w, 32)


@faulty("cosine")
def shared_entries_only(v, w):
    """Takes both lengths over the positions where neither vector is zero."""
    shared = [(x, y) for x, y in zip(v, w, strict=True) if x and y]
    return cos(*zip(*shared, strict=True)) if shared else 0.0


@faulty("cosine")
def missing_bracket(v, w):
    """Divides by the first length, and then multiplies by the second."""
    return dot(v, w) / math.hypot(*v) * math.hypot(*w)


@faulty("cosine")
def missing_roots(v, w):
    """Divides by the squared lengths."""
    return dot(v, w) / (dot(v, v) * dot(w, w))


@faulty("cosine")
def clamped_at_zero(v, w):
    """Clamps to [0, 1] instead of [-1, 1]."""
    return max(0.0, min(1.0, cos(v, w)))


@faulty("cosine")
def dropped_tail(v, w):
    """From 16 dimensions on, sums in blocks of 8 and forgets the remainder."""
    end = len(v) if len(v) < 16 else len(v) // 8 * 8
    return cos(v[:end], w[:end])


@faulty("cosine")
def half_precision(v, w):
    """Stores the unit vectors as 16-bit floats."""
    return dot(unit(v).astype(np.float16).tolist(), unit(w).astype(np.float16).tolist())


@faulty("cosine")
def short_counts_as_zero(v, w):
    """Answers 0 when either length is below 1e-5."""
    return 0.0 if min(math.hypot(*v), math.hypot(*w)) < 1e-5 else cos(v, w)


@faulty("cosine")
def zero_vector_is_identical(v, w):
    """Answers 1 when either vector is zero."""
    return cos(v, w) if any(v) and any(w) else 1.0
