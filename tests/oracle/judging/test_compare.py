"""The comparison can fail."""

import math

import pytest

from vsem_ref.oracle.definition import FLOAT64, NO_VALUE, Expected, Mismatch, Sparse, Tolerance
from vsem_ref.oracle.judging.compare import compare

TOLERANCE = Tolerance(FLOAT64._replace(unit=0.01))


@pytest.mark.parametrize(
    ("value", "answer"), [(1.0, 1.019), (Sparse(a=0.0), {"b": 0}), (-math.inf, None), (NO_VALUE, 0)]
)
def test_right(value, answer):
    assert compare(Expected(value, 2), answer, TOLERANCE) is None


@pytest.mark.parametrize(
    ("value", "answer"),
    [
        (1.0, 1.021),
        (1.0, True),
        (1.0, "1"),
        (1.0, None),
        (1.0, math.nan),
        (1.0, [1.0]),
        ([1.0], []),
        (-math.inf, math.inf),
        (Sparse(a=1.0), {}),
        (Sparse(), {"b": 1}),
        (Sparse(), {"b": {"c": 1}}),
        ({"u": 1.0}, {}),
        (NO_VALUE, 1),
        (NO_VALUE, -math.inf),
        (NO_VALUE, "banana"),
        (["a"], ["b"]),
    ],
)
def test_wrong(value, answer):
    with pytest.raises(Mismatch):
        compare(Expected(value, 2), answer, TOLERANCE)


def test_a_cell_that_should_be_absent_has_no_slack():
    with pytest.raises(Mismatch):
        compare(Expected(Sparse(a=1.0), [2]), {"a": 1.0, "b": 0.001}, TOLERANCE)
