"""What is measured where no known fault fits, and that nothing untrue is said."""

import math

import numpy as np
import pytest

from tests.oracle.support import checked, the_finding
from vsem_ref import cosine, pairwise_cosine, sgns_step, svd


def observed(op, function, **options):
    return the_finding(op, function, **options).observed


@pytest.mark.parametrize(
    ("is_wrong", "said"),
    [
        (lambda n: n > 1500, "Right up to 1,500 dimensions; wrong from 1,501."),
        (lambda n: n == 768, "Wrong at 768 dimensions; right at 767 and 896."),
        (lambda n: n % 64 == 0, "their number is a multiple of 64."),
        (lambda n: n > 512 and n % 512, "their number is not a multiple of 512."),
        (lambda n: n > 40 and n % 8, "their number is not a multiple of 8."),
    ],
)
def test_sizes(is_wrong, said):
    def function(v, w):
        return cosine(v, w) + 0.5 * bool(is_wrong(len(v)))

    finding = the_finding("cosine", function, quick=False)
    assert finding.kind == "size" and finding.observed[0].endswith(said)
    assert "Each wrong value is the right one plus 0.5." in finding.observed
    assert is_wrong(len(finding.example.args["v"]))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda x: x / 2.2, "Each wrong value is the right one divided by 2.2."),
        (lambda x: 3 * x, "Each wrong value is the right one times 3."),
        (lambda x: 5 * x - 1, "Each wrong value is 5 times the right one, minus 1."),
        (lambda x: x**3 if x > 0 else x, "Each wrong value is the right one to the power 3."),
    ],
)
def test_a_factor_or_an_offset(change, said):
    assert said in observed("cosine", lambda v, w: change(cosine(v, w)))


def test_nothing_is_said_of_a_formula_that_fits_no_pattern():
    assert observed("cosine", lambda v, w: math.sin(5 * cosine(v, w))) == []


def test_symmetries():
    assert observed("cosine", lambda v, w: cosine(v, w) * sum(map(abs, v))) == [
        "Swapping v and w changes its answer, and should not.",
        "Doubling v multiplies its answer by 2, and should change nothing.",
    ]


def test_an_argument_that_is_not_used():
    said = observed("sgns_step", lambda rate, **args: sgns_step(rate=0.37, **args))
    assert "Its answer does not change with rate." in said


def test_a_row_that_depends_on_its_batch():
    def leaky(a, b):
        return np.array(pairwise_cosine(a, b)) * (1 + len(a) / 10)

    said = observed("pairwise_cosine", leaky)
    assert "The result for one row of a depends on the other rows of the batch." in said


def test_a_tail_that_counts_twice():
    def overrun(v, w):
        again = 1 if len(v) > 4 else 0
        return cosine(v, w) + again * v[-1] * w[-1] / math.hypot(*v) / math.hypot(*w)

    assert "Of 5 elements, the last counts twice in the dot product." in observed("cosine", overrun)


def test_a_trait_of_the_input():
    def wrong_when_wide(matrix, k):
        u, s, vt = svd(matrix, k)
        return {"u": u, "s": [x * 1.1 for x in s] if len(vt[0]) > len(u) else s, "vt": vt}

    assert "matrix is wide" in observed("svd", wrong_when_wide)[0]


def test_small_errors_get_a_precision_that_holds_on_other_seeds():
    def rough(v, w):
        return cosine(v, w) + 3e-5 * math.sin(1000 * cosine(v, w))

    assert observed("cosine", rough)[-1].endswith("declare precision = 1e-03.")
    assert checked("cosine", rough, seed=5, precision=1e-3).verdict == "conforms"
