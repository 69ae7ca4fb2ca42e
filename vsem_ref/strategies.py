"""Hypothesis strategies for your own tests. It needs the `fuzz` extra.

@given(arguments("cosine"))
def test_is_symmetric(args):
    assert my_cosine(args["v"], args["w"]) == pytest.approx(my_cosine(args["w"], args["v"]))
"""

from hypothesis import strategies as st

from vsem_ref import catalogue
from vsem_ref.oracle.definition import Args, Op, listing


def arguments(op: str, size: int = 8) -> st.SearchStrategy[Args]:
    """Keyword arguments for an op: well formed, with a defined result, and in the ordinary range.

    `size` is about the longest that a vector, a row or a list can be.
    """
    found = catalogue.find(op)
    if not isinstance(found, Op):
        raise ValueError(f"{op} is judged statistically, on fixed questions")
    sizes = st.integers(3, max(3, size))
    drawn = st.builds(found.draw, st.randoms(use_true_random=False), sizes)
    # Hypothesis favours zeros, which an op on many vectors nearly always refuses.
    plain = st.builds(listing.drawn, st.just(found), st.randoms(use_true_random=True), sizes)
    return drawn.map(found.args).filter(found.accepts) | plain
