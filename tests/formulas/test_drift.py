"""Procrustes alignment and drift."""

import numpy as np
import pytest
from hypothesis import given
from scipy import linalg

from tests.formulas.support import close, embeddings, gaussians, refusals, rows, vectors
from vsem_ref.formulas.drift import align, drift, excess_by_chance, procrustes


@given(rows(4, 4, vectors()), rows(4, 4, vectors()))
def test_no_turn_fits_better_than_ours(source, target):
    ours, theirs = (
        np.array(procrustes(source, target)),
        linalg.orthogonal_procrustes(source, target)[0],
    )
    assert close(ours @ ours.T, np.eye(3))
    assert close(*(np.sum((source @ turn - target) ** 2) for turn in (ours, theirs)), 1e-11)


@given(embeddings(), gaussians(3, 3))
def test_a_turned_and_stretched_copy_has_not_drifted(before, seed):
    turn = np.linalg.qr(seed).Q
    after = {word: 5 * turn @ v for word, v in before.items() if word != "w0"}
    assert close(align(before, after), {word: turn @ v for word, v in before.items()}, 1e-9)
    assert close(drift(before, after), dict.fromkeys(after, 0))


@given(embeddings(), embeddings())
def test_drift_agrees_with_scipy_in_either_direction(before, after):
    a, b = (np.array([v / np.linalg.norm(v) for v in s.values()]) for s in (before, after))
    expected = dict(zip(before, 1 - np.sum(a @ linalg.orthogonal_procrustes(a, b)[0] * b, 1)))
    before |= {"gone": [1, 2, 3], "faded": [1, 2, 3], "new": [0, 0, 0]}
    after |= {"faded": [0, 0, 0], "new": [1, 2, 3]}
    assert close([drift(before, after), drift(after, before)], [expected] * 2, 1e-9)


@pytest.mark.parametrize("size", [5e-324, 1e-200, 1e200, 1e308])
def test_the_turn_does_not_depend_on_the_scale(size):
    assert close(procrustes([[size, 0], [0, size]], [[0, size], [size, 0]]), [[0, 1], [1, 0]])


def test_a_control_is_not_part_of_its_own_noise():
    controls = [{"a": 0.25, "b": 0.5}, {"a": 0.5, "b": 0.5}, {"a": 1.0, "b": 0.0}]
    assert excess_by_chance(controls) == 1 - (0.25 + 0.5) / 2


test_refusals = refusals(
    ("no control", excess_by_chance, [{"a": 1}]),
    ("source is empty", procrustes, [], []),
    ("target[0] has length", procrustes, [[1]], [[1, 2]]),
    ("source has 1 rows, but target has 2", procrustes, [[1]], [[1], [2]]),
    ("no word in common", drift, {"a": [1]}, {"b": [1]}),
    ("source[1] has length", align, {"a": [1], "b": [1, 2]}, {"a": [1]}),
)
