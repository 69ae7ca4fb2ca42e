"""Subjects for `noise_distribution` and `keep_probability`."""

import math
from decimal import Decimal

import numpy as np
from scipy import special

from . import faulty, sound, variant
from .arithmetic import running_sum


def _shares(weights):
    total = running_sum(weights)
    return [weight / total for weight in weights]


@sound("noise_distribution")
def plain_powers(counts, alpha):
    return _shares([n**alpha for n in counts])


@sound("noise_distribution")
def softmax_of_logs(counts, alpha):
    return special.softmax(alpha * np.log(np.array(counts, float)))


@sound("noise_distribution")
def frequencies_first(counts, alpha):
    return _shares([share**alpha for share in _shares(counts)][::-1])[::-1]


@sound("noise_distribution")
def long_decimals(counts, alpha):
    weights = [Decimal(n) ** Decimal(alpha) for n in counts]
    total = sum(weights)
    return [float(weight / total) for weight in weights]


@sound("noise_distribution", precision="float32")
def single_precision(counts, alpha):
    counts = np.array(counts, np.float32)
    weights = (counts / counts.max()) ** np.float32(alpha)
    return weights / weights.sum()


@sound("noise_distribution", precision=1e-5)
def six_significant_digits(counts, alpha):
    return [float(f"{share:.6g}") for share in plain_powers(counts, alpha)]


@faulty("noise_distribution")
def always_square_root(counts, alpha):
    """Uses the exponent 0.5, whatever alpha is."""
    return plain_powers(counts, 0.5)


@faulty("noise_distribution")
def not_rescaled(counts, alpha):
    """Raises the frequencies to alpha without making them sum to 1 again."""
    return [share**alpha for share in _shares(counts)]


@faulty("noise_distribution")
def integer_powers(counts, alpha):
    """Rounds each power down to an integer."""
    return _shares([int(n**alpha) for n in counts])


@faulty("noise_distribution")
def zero_counts_as_one(counts, alpha):
    """Raises a zero count to 1, so an unseen word can be drawn."""
    return plain_powers([max(n, 1) for n in counts], alpha)


@faulty("noise_distribution")
def sorted_by_frequency(counts, alpha):
    """Sorts the counts in descending order, and does not restore their order."""
    return plain_powers(sorted(counts, reverse=True), alpha)


@faulty("noise_distribution")
def table_of_a_million(counts, alpha):
    """Returns each word's share of a table of a million slots, in which rare words get none."""
    slots = np.round(np.cumsum(plain_powers(counts, alpha)) * 1e6)
    return np.diff(slots, prepend=0) / 1e6


@sound("keep_probability")
def from_frequencies(counts, threshold):
    return [min(1.0, math.sqrt(threshold / f) + threshold / f) for f in _shares(counts)]


def _keep(counts, cutoff):
    counts = np.array(counts, float)
    return (np.sqrt(counts / cutoff) + 1) * cutoff / counts


@sound("keep_probability")
def from_a_cutoff_count(counts, threshold):
    return np.minimum(1, _keep(counts, threshold * sum(counts)))


@faulty("keep_probability")
def wrong_total(counts, threshold):
    """Measures frequency against the number of entries, not the number of tokens."""
    return np.minimum(1, _keep(counts, threshold * len(counts)))


@variant("keep_probability")
def not_capped(counts, threshold):
    """Lets the probability of a rare word exceed 1."""
    return _keep(counts, threshold * sum(counts))
