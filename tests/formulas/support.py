"""Strategies and comparisons that the tests of the formulas share."""

import math
import re
from collections.abc import Mapping

import numpy as np
import pytest
from hypothesis import strategies as st

# Tenths and hundredths round in binary; small integers give zeros, ties and low ranks.
numbers = st.integers(-3, 3) | st.integers(-500, 500).map(lambda n: n / 100)
counts = st.integers(0, 5) | st.integers(0, 10**9)
alphas = st.sampled_from([0.25, 0.5, 0.75, 1, 2])
words = st.sampled_from("abcde")
documents = st.lists(words, max_size=8)
corpora = st.lists(documents, min_size=1, max_size=6)


def vectors(length=3, of=numbers):
    return st.lists(of, min_size=length, max_size=length)


def directions(length=3):
    return vectors(length).filter(any)


def rows(least=1, most=5, of=None):
    return st.lists(directions() if of is None else of, min_size=least, max_size=most)


def matrices(of=numbers, most=5):
    return st.integers(1, most).flatmap(lambda width: rows(1, most, vectors(width, of)))


def gaussians(*shape):
    """Numbers in general position: no ties, and full rank."""
    seeds = st.integers(0, 10**6)
    return seeds.map(lambda seed: np.random.default_rng(seed).normal(size=shape).tolist())


def embeddings(size=8, length=3):
    return gaussians(size, length).map(lambda found: {f"w{i}": v for i, v in enumerate(found)})


def paired(actual, expected):
    """The leaves of two results side by side. Their shapes must be the same."""
    if isinstance(expected, Mapping):
        assert set(actual) == set(expected)
        return [pair for key in expected for pair in paired(actual[key], expected[key])]
    if isinstance(expected, list | tuple | np.ndarray):
        return [pair for both in zip(actual, expected, strict=True) for pair in paired(*both)]
    return [(actual, expected)]


def ulps(actual, expected):
    """The largest error, in units in the last place of max(|expected|, 1)."""
    errors = [
        float(abs(e - float(a))) / math.ulp(max(abs(float(e)), 1))
        for a, e in paired(actual, expected)
        if a != e
    ]
    return math.inf if any(map(math.isnan, errors)) else max(errors, default=0)


def close(actual, expected, tolerance=1e-12):
    return ulps(actual, expected) <= tolerance / math.ulp(1)


def slopes(function, point, step=1e-5):
    """The gradient by central differences, in the shape of the point."""
    point = np.array(point, dtype=float)
    moves = step * np.eye(point.size).reshape(-1, *point.shape)
    rises = [function(point + move) - function(point - move) for move in moves]
    return np.reshape(rises, point.shape) / (2 * step)


def refusals(*cases):
    """A test that each call, given as (cause, function, *args), raises a ValueError naming it."""

    @pytest.mark.parametrize("case", cases, ids=lambda case: f"{case[1].__name__}: {case[0]}")
    def test(case):
        cause, function, *args = case
        with pytest.raises(ValueError, match=re.escape(cause)):
            function(*args)

    return test
