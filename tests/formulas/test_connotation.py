"""Valence, arousal and dominance."""

from hypothesis import given
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import close, refusals, ulps, vectors
from vsem_ref.formulas.connotation import Connotation, affinity

ratings = vectors(3, st.integers(0, 8).map(lambda n: n / 8)).filter(lambda v: v != [0.5] * 3)


@given(ratings, ratings)
def test_affinity_is_the_same_on_any_rating_scale(a, b):
    assert ulps(affinity(Connotation(*a), b), exact.affinity(a, b)) <= 4
    assert close(affinity(*([1 + 8 * x for x in v] for v in (a, b)), neutral=5), affinity(a, b))
    assert close(affinity(a, [1 - x for x in a]), -1)


def test_the_order_of_the_dimensions():
    assert Connotation(valence=1, arousal=2, dominance=3) == (1, 2, 3)


test_refusals = refusals(
    ("first has length 2", affinity, [1, 1], [1, 1, 1]),
    ("second has length 4", affinity, [1, 1, 1], [1, 1, 1, 1]),
    ("zero vector", affinity, [0.5] * 3, [1, 1, 1]),
)
