"""The goals of spec/accuracy.md, on the first few of its inputs."""

import pytest

from tests.formulas import exact
from tests.tools.experiments.accuracy import MATRICES, ROWS, svd_errors, worst


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0].__name__)
def test_ordinary_inputs_are_within_4_ulp(row):
    ours, _, ordinary, _ = row
    assert worst([ours], getattr(exact, ours.__name__), ordinary, samples=10)[0] <= 4


@pytest.mark.parametrize("kind", MATRICES)
def test_singular_values_are_within_1e_12_of_the_largest(kind):
    assert svd_errors(MATRICES[kind], samples=2)[0] <= 1e-12
