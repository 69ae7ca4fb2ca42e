"""Which shapes of a crossing are asked."""

from vsem_ref.oracle.definition import Crossing


def largest(**options):
    sizes = {"rows": (1, 10, 100), "columns": (2, 20)}
    return Crossing("crossed", "anything", None, sizes, **options).largest_shapes()


def test_no_size_of_a_shape_can_grow_within_the_budget():
    assert largest(budget=200) == [(10, 20), (100, 2)]
    assert largest(budget=199) == [(1, 20), (10, 2)]
    assert largest(budget=120, work=sum) == largest() == [(100, 20)]
