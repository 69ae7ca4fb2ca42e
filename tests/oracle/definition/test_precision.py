"""Number types, and the cases that are sent to each."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.oracle.support import causes, checked
from vsem_ref import catalogue
from vsem_ref.oracle.definition import BFLOAT16, FLOAT16, FLOAT32, listing
from vsem_ref.oracle.definition.narrowing import narrowed
from vsem_ref.oracle.definition.values import finite

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def bfloat16(x):
    """The upper half of a float32, rounded to even."""
    bits = np.array(x, np.float32).view(np.uint32)
    rounded = (bits + np.uint32(0x7FFF) + ((bits >> 16) & 1)) & np.uint32(0xFFFF0000)
    return np.array(rounded, np.uint32).view(np.float32)


@given(st.floats(-1e5, 1e5) | st.floats(-1e-4, 1e-4) | st.floats(allow_nan=False))
def test_rounding_is_numpys(x):
    assert FLOAT16.round(x) == float(np.float16(x))
    assert FLOAT32.round(x) == float(np.float32(x))
    assert BFLOAT16.round(float(np.float32(x))) == float(bfloat16(x))


def half_cosine(v, w):
    v, w = np.array(v, np.float16), np.array(w, np.float16)
    return v @ w / (np.linalg.norm(v) * np.linalg.norm(w))


def bfloat_cosine(v, w):
    v, w = bfloat16(v), bfloat16(w)
    return bfloat16(bfloat16(v / np.linalg.norm(v)) @ bfloat16(w / np.linalg.norm(w)))


@pytest.mark.parametrize(
    ("precision", "function"), [("float16", half_cosine), ("bfloat16", bfloat_cosine)]
)
def test_a_half_type_conforms_and_still_shows_one_lost_element(precision, function):
    def lossy(v, w):
        return function(v[:-1], w[:-1]) if len(v) == 1536 else function(v, w)

    assert checked("cosine", function, quick=False, precision=precision).verdict == "conforms"
    (finding,) = checked("cosine", lossy, quick=False, precision=precision).findings
    assert finding.kind == "size" and "1,536 dimensions" in finding.observed[0]


@pytest.mark.parametrize(
    ("function", "cause"), [(half_cosine, "half-precision"), (bfloat_cosine, "bfloat16-precision")]
)
def test_an_undeclared_half_type_is_called_by_its_own_name(function, cause):
    assert checked("cosine", function).findings[0].cause == cause


@pytest.mark.parametrize("inputs", ["int8", "uint8"])
def test_integers_fill_their_range_at_every_length(inputs):
    op, limits = catalogue.find("cosine"), np.iinfo(inputs)
    sent = [narrowed(op, op.defaults | {"inputs": inputs}, case) for case in listing.cases(op)]
    numbers = {x for case in sent if case for x in finite(case.args)}
    assert all(type(x) is int and limits.min <= x <= limits.max for x in numbers)
    assert limits.max in numbers and {len(case.args["v"]) for case in sent if case} > {
        *range(1, 131)
    }


@pytest.mark.parametrize(("sums", "found"), [(np.int64, []), (np.int16, ["integer-overflow"])])
def test_int8_needs_wide_sums(sums, found):
    def cosine(v, w):
        v, w = np.array(v, np.int8).astype(sums), np.array(w, np.int8).astype(sums)
        return int(v @ w) / math.sqrt(v @ v) / math.sqrt(w @ w)

    assert [cause for _, cause in causes(checked("cosine", cosine, inputs="int8"))] == found
