"""The cases can tell apart all that the oracle claims to know."""

import json
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vsem_ref
from vsem_ref.oracle import identify, ops
from vsem_ref.oracle.in_process import caller
from vsem_ref.oracle.judge import collect, judge
from vsem_ref.oracle.op import Case
from vsem_ref.oracle.theory import Theory, Trial
from vsem_ref.strategies import arguments

OPS = [op for op in map(ops.find, ops.NAMES) if not op.assess]
each_op = pytest.mark.parametrize("op", OPS, ids=lambda op: op.name)
# Their models accept a right answer too, so planted implementations test them.
PERMISSIVE = {
    "unsorted",
    "not-the-largest",
    "not-truncated",
    "vectors-not-unit",
    "signs-do-not-match",
    "zero-singular-value",
    "factors-swapped",
    "scale-included",
    "query-words-masked",
    "tied-words-lost",
    "tied-vectors-not-orthogonal",
    "null-space-dropped",
}
NEEDS = {  # Under the default conventions these change nothing.
    ("tfidf", "normalised-before-idf"): {"norm": "l2"},
    ("tfidf", "zero-document-nan"): {"norm": "l2"},
    ("cooccurrence", "rounded-result"): {"weighting": "harmonic"},
}


def ask(op, args):
    return caller({op.name: getattr(vsem_ref, op.name)})(op, args)


@cache
def right_answers(name):
    op = ops.find(name)
    return sorted(collect(op, op.cases(0), ask), key=lambda trial: trial.size)


def fixed_trials(op):
    return [trial for trial in right_answers(op.name) if not trial.case.id.startswith("random")]


@each_op
def test_the_model_is_the_reference(op):
    theory = Theory(op, op.defaults())
    for trial in right_answers(op.name):
        assert theory.expect(trial.case), trial.case.id
        assert not theory.objection(trial), trial.case.id


@each_op
@settings(max_examples=15)
@given(st.data())
def test_the_model_is_the_reference_on_fuzzed_input(op, data):
    args = data.draw(arguments(op.name))
    theory, case = Theory(op, op.defaults()), Case("", "", args)
    assert theory.expect(case) and not theory.objection(Trial(case, ask(op, args), 0))


@each_op
def test_every_fault_differs_from_the_right_answer(op):
    faults = [fault for fault in op.faults if fault.name not in PERMISSIVE]
    for fault in faults:
        conventions = op.defaults() | NEEDS.get((op.name, fault.name), {})
        sound = Theory(op, conventions)
        trials = right_answers(op.name) if conventions == op.defaults() else list(answers_of(sound))
        refuted = [
            any(map(Theory(op, conventions, fault, v).objection, trials)) for v in fault.variants
        ]
        assert any(refuted), fault.name


@each_op
def test_every_variant_of_a_fault_can_be_computed(op):
    for fault in op.faults:
        for i, variant in enumerate(fault.variants):
            theory = Theory(op, op.defaults(), fault, variant)
            assert any(theory.expect(t.case) for t in right_answers(op.name)), (fault.name, i)


def answers_of(theory):
    """What an implementation of the theory would answer, on the cases that no seed changes."""
    for trial in fixed_trials(theory.op):
        expected = theory.expect(trial.case)
        if expected and not expected.undefined:
            yield trial._replace(answer=expected.value)


def can_differ(op, key, base):
    """Options that are the same formula, or the same within rounding, are left out."""
    options = list(op.conventions[key].options)
    if key == "epsilon":  # Below these, a guard is lost in rounding in the ordinary range.
        return [x for x in options if x in (1e-8, 1e-9, 1e-10)]
    if key == "root_epsilon":
        return [x for x in options if x in (1e-12, 1e-14, 1e-16)]
    if key == "limit":  # σ is within rounding of 0 or 1 beyond these.
        return [x for x in options if x <= 25]
    if key == "guard":  # A floor of 1e-8 under each norm is never reached.
        return [x for x in options if x != "floor-each"]
    if key == "scale" and op.name != "pmi":  # They differ only below 0.
        return options[:2]
    return options


def contexts(op, key):
    """Conventions under which one of them has its effect."""
    choice = op.conventions[key]
    base = op.defaults() | ({"norm": "l1"} if (op.name, key) == ("tfidf", "guard") else {})
    changed = (base | {k: x} for k, other in op.conventions.items() for x in other.options)
    return next(c for c in [base, *changed] if choice.only_if(c))


@pytest.mark.parametrize(
    ("op", "key"),
    [(op, key) for op in OPS for key in op.conventions],
    ids=lambda x: getattr(x, "name", x),
)
def test_the_fixed_cases_tell_apart_every_two_options(op, key):
    """So what is pinned on one seed holds on all."""
    base = contexts(op, key)
    alike = []
    for first, second in combinations(can_differ(op, key, base), 2):
        one, other = Theory(op, base | {key: first}), Theory(op, base | {key: second})
        if not any(map(other.objection, answers_of(one))):
            alike.append((first, second))
    assert not alike


def test_two_tfidf_combinations_agree_on_the_fixed_cases_only_if_they_do_on_others():
    op = ops.find("tfidf")
    cases = op.cases(0)
    fixed, others = (
        [c for c in cases if c.id.startswith("forms")],
        [c for c in cases if c.id.startswith("random8")][:2],
    )

    def signature(theory, cases):
        return [
            round(x, 9) for case in cases for row in theory.expect(case).value for x in row.values()
        ]

    groups = {}
    for conventions in identify.combinations(op, op.defaults()):
        theory = Theory(op, conventions)
        groups.setdefault(tuple(signature(theory, fixed)), []).append(theory)
    assert len(groups) > 3000
    for first, *rest in groups.values():
        for theory in rest:
            assert signature(theory, others) == pytest.approx(signature(first, others), abs=1e-8)


def test_mixtures_that_no_library_has_are_recognised():
    op = ops.find("tfidf")
    for tf, idf, norm in product(
        ["double-log", "max"], ["probabilistic", "log1p"], ["sqrt-length"]
    ):
        chosen = op.defaults() | {"tf": tf, "idf": idf, "idf_base": "2", "norm": norm}
        result = judge(op, list(answers_of(Theory(op, chosen))), {})
        assert (result.verdict, result.conventions) == ("differs", op.in_force(chosen))


@pytest.mark.parametrize("name", ops.NAMES)
def test_cases_have_stable_ids_and_strict_json(name):
    op = ops.find(name)
    first, again, other = op.cases(0), op.cases(0), op.cases(1)
    assert first == again != other
    assert [case.id for case in first] == [case.id for case in other]
    assert len({case.id for case in first}) == len(first)
    assert all(case.purpose and json.dumps(case.args, allow_nan=False) for case in first)
    names = [fault.name for fault in op.faults]
    assert len(names) == len(set(names))


def test_the_size_of_the_catalogue():
    assert len({fault.name for op in OPS for fault in op.faults}) >= 100
    core = "cosine tfidf cooccurrence pmi ppmi svd noise_distribution sgns_loss sgns_step"
    assert sum(len(right_answers(name)) for name in core.split()) >= 3000
