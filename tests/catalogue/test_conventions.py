"""The cases tell apart every two options of a convention, and each is identified."""

from itertools import combinations

import pytest

from tests.catalogue import plants
from tests.catalogue.support import OPS, predicted, small_cases, unseeded
from vsem_ref.oracle.definition import Choice, Guard
from vsem_ref.oracle.examine import judge
from vsem_ref.oracle.judging.theory import Theory

each_key = pytest.mark.parametrize(
    ("op", "convention"),
    [pytest.param(op, c, id=f"{op.name}-{c.key}") for op in OPS for c in op.conventions],
)


def setting(op, convention):
    """Conventions under which this one has its effect."""
    base = op.defaults | plants.of("NEEDS", op).get(convention.key, {})
    others = (base | {c.key: value} for c in op.conventions for value in c.usual)
    return next(chosen for chosen in [base, *others] if convention.only_if(chosen))


def options(op, convention):
    alike = plants.of("ALIKE", op).get(convention.key, ())
    return [value for value in convention.usual if value not in alike]


@each_key
def test_the_unseeded_cases_tell_apart_every_two_options(op, convention):
    """So what is pinned on one seed holds on all."""
    base, cases = setting(op, convention), unseeded(small_cases(op))
    theories = {x: Theory(op, base | {convention.key: x}) for x in options(op, convention)}
    alike = [
        (first, second)
        for first, second in combinations(theories, 2)
        if all(theories[second].explains(predicted(theories[first], case)) for case in cases)
    ]
    assert not alike


@each_key
def test_an_option_is_identified_and_has_a_cost(op, convention):
    if not isinstance(convention, Choice) or len(options(op, convention)) == 1:
        return pytest.skip("it has no other option that predicted answers would show")
    theory = Theory(op, setting(op, convention) | {convention.key: options(op, convention)[-1]})
    trials = [predicted(theory, case) for case in small_cases(op)]
    result = judge(Theory(op, op.defaults), trials)
    if result.findings:
        assert isinstance(convention, Guard)
        assert [finding.cause for finding in result.findings] == [convention.fault.name]
    else:
        assert result.verdict == "differs" and all(d.cost for d in result.differences.values())
        assert not Theory(op, op.defaults | result.conventions).failures(trials)
