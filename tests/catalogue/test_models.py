"""Each op's model rests on the reference, and its cases are what they claim to be."""

import json
import sys
from dataclasses import replace
from functools import partial, update_wrapper
from types import FunctionType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.catalogue.support import answer_of, each_op, predicted, small_cases
from tests.data import ROOT
from vsem_ref import catalogue
from vsem_ref.oracle.definition import Case, listing
from vsem_ref.oracle.definition.cases import spread
from vsem_ref.oracle.judging.theory import ModelError, Theory
from vsem_ref.strategies import arguments


def with_the_variant(op):
    """The default conventions, worked by the op's variant formula and not by the reference."""
    variant = update_wrapper(partial(op.variant, op.steps(op.defaults)), op.reference)
    return Theory(replace(op, reference=variant), op.defaults)


@each_op
def test_the_variant_formula_agrees_with_the_reference(op):
    theory = with_the_variant(op)
    for case in small_cases(op):
        assert not theory.objection(answer_of(op.reference, op, case)), case.id


@each_op
@settings(max_examples=10)
@given(st.data())
def test_they_agree_on_fuzzed_input(op, data):
    case = Case("", "", data.draw(arguments(op.name)))
    assert not with_the_variant(op).objection(answer_of(op.reference, op, case))


def spoilt(value):
    """A result with its numbers changed, and its words in another order."""
    if isinstance(value, float):
        return 1.5 * value + 0.25
    if isinstance(value, dict):
        return {key: spoilt(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(spoilt, value))
    if isinstance(value, list):
        has_words = value and isinstance(value[0], str | tuple)
        return list(map(spoilt, value[::-1] if has_words else value))
    return value + 1 if isinstance(value, int) else value


def spoil(function, monkeypatch):
    """Change a function in place, as an edit to its file would, for all who have imported it."""
    intact = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    intact.__kwdefaults__ = function.__kwdefaults__
    monkeypatch.setitem(function.__globals__, "_edited", lambda *a, **k: spoilt(intact(*a, **k)))
    monkeypatch.setattr(function, "__code__", (lambda *a, **k: _edited(*a, **k)).__code__)  # noqa: F821


def expected_values_change(make_theory, function, op):
    right = [answer_of(op.reference, op, case) for case in spread(small_cases(op), 40)]
    with pytest.MonkeyPatch.context() as monkeypatch:
        spoil(function, monkeypatch)
        try:
            return bool(make_theory().failures(right))
        except ModelError:  # So bad a piece may break the formula altogether.
            return True


@each_op
def test_a_changed_reference_changes_the_expected_values(op):
    assert expected_values_change(lambda: Theory(op, op.defaults), op.reference, op)


def pieces_of(formula, op):
    """The functions of `formulas`, other than its checks, that a formula calls."""
    called = set()

    def watch(frame, event, arg):
        module = frame.f_globals["__name__"]
        if event == "call" and module.startswith("vsem_ref.formulas") and "checks" not in module:
            called.add(frame.f_globals.get(frame.f_code.co_name))

    sys.setprofile(watch)
    try:
        for case in spread(small_cases(op), 10):
            answer_of(formula, op, case)
    finally:
        sys.setprofile(None)
    return {piece for piece in called if isinstance(piece, FunctionType)}


@each_op
def test_the_variant_formula_is_built_from_the_references_pieces(op):
    variant = partial(op.variant, op.steps(op.defaults))
    shared = sorted(pieces_of(variant, op) & pieces_of(op.reference, op), key=str)
    assert any(expected_values_change(lambda: with_the_variant(op), piece, op) for piece in shared)


@each_op
def test_no_convention_breaks_the_model(op):
    for convention in op.conventions:
        for value in convention.usual[:12]:
            theory = Theory(op, op.defaults | {convention.key: value})
            for case in spread(small_cases(op), 40):
                assert theory.explains(predicted(theory, case)), (convention.key, value, case.id)


@each_op
def test_an_error_in_the_model_is_never_a_pass(op):
    def mistyped(steps, formula, **args):
        return formula(**args).valeu

    case = small_cases(op)[-1]
    with pytest.raises(ModelError):
        Theory(replace(op, model=mistyped), op.defaults).explains(answer_of(op.reference, op, case))


@pytest.mark.parametrize("name", catalogue.NAMES)
def test_cases_have_stable_ids_and_strict_json(name):
    op = catalogue.find(name)
    first, again, other = (listing.cases(op, seed, quick=True) for seed in (0, 0, 1))
    assert first == again != other
    assert all(case.purpose and json.dumps(case.args, allow_nan=False) for case in first)
    assert len({fault.name for fault in op.faults}) == len(op.faults)


@each_op
def test_each_axis_builds_the_size_that_it_is_asked_for(op):
    assert op.axes
    for axis in op.axes:
        assert list(axis.sizes) == sorted(set(axis.sizes)) and axis.sizes[-1] > axis.small
        for size in {axis.sizes[0], axis.small, axis.small + 1, min(axis.sizes[-1], 37)}:
            args = listing.on_axis(op, axis, size).args
            assert axis.measure(args) == size and op.accepts(args), (axis.id, size)


@each_op
def test_each_crossing_builds_its_least_shape(op):
    """A diagnosis may shrink a shape so far."""
    for crossing in op.crossings:
        least = crossing.shapes()[0]
        case = listing.find(op, crossing.id(least))
        assert case == listing.on_crossing(op, crossing, least)
        assert Theory(op, op.defaults).explains(answer_of(op.reference, op, case)), case.id


@each_op
def test_most_drawn_input_is_plain(op):
    """A diagnosis starts from the plain, small cases."""
    plain = [case for case in small_cases(op) if not op.edge(**case.args)]
    assert len(plain) >= 20


RELEASED = json.loads((ROOT / "tests" / "released" / "catalogue.json").read_text())


@pytest.mark.parametrize("name", [name for name in catalogue.NAMES if name in RELEASED])
def test_what_a_released_config_can_name_is_still_there(name):
    op, released = catalogue.find(name), RELEASED[name]
    assert set(released["causes"]) <= {*op.causes, *op.former_causes}
    for key, values in released["conventions"].items():
        for value in values:
            assert op.read_conventions({key: value}, "") == {key: value}
        assert op.defaults[key] == values[0]
    ids = [case.id for case in listing.cases(op)]
    assert len(set(ids)) == len(ids)
    groups = [
        f"{group}-{i + 1}" for group, count in released["groups"].items() for i in range(count)
    ]
    assert {*groups, *released["examples"]} <= set(ids)
