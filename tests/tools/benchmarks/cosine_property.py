"""The test that someone might write in place of a check: 500 examples, of up to 16 dimensions."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from vsem_ref import cosine


@st.composite
def pairs(draw):
    length = draw(st.integers(1, 16))
    vectors = st.lists(st.floats(-1e3, 1e3), min_size=length, max_size=length)
    directions = vectors.filter(lambda v: math.hypot(*v) > 1e-3)
    return draw(directions), draw(directions)


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(pairs())
def test_cosine(pair):
    v, w = pair
    expected = sum(x * y for x, y in zip(v, w)) / math.hypot(*v) / math.hypot(*w)
    assert math.isclose(cosine(v, w), expected, abs_tol=1e-9)
