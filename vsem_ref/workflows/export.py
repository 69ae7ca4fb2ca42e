"""The cases as data, with all that a test suite in another language needs to judge an answer.

spec/protocol.md defines the fields.
"""

import warnings
from collections.abc import Iterator, Sequence
from functools import partial

from vsem_ref.oracle.definition import (
    AnyOp,
    BaseOp,
    Case,
    Conventions,
    Expected,
    Op,
    Sparse,
    StatisticalOp,
    Trial,
    Undefined,
    listing,
)
from vsem_ref.oracle.definition.narrowing import narrowed
from vsem_ref.oracle.definition.values import finite, leaves, parts
from vsem_ref.oracle.diagnosis.guards import with_harmful_guards_as_mistakes
from vsem_ref.oracle.judging.compare import allowance, tolerances
from vsem_ref.oracle.judging.theory import Theory
from vsem_ref.oracle.reports.as_json import portable
from vsem_ref.workflows import own_cases
from vsem_ref.workflows.check import Plan

Line = dict[str, object]


def lines(op: BaseOp, plan: Plan) -> Iterator[Line]:
    """One for each case that a check under this plan would ask, as soon as it is worked out."""
    declared = op.defaults | plan.config.of(op.name).conventions
    if isinstance(op, Op):
        declared = _without_harm(op, declared)
    own, fit = plan.own.get(op.name, []), partial(narrowed, op, declared)
    own_cases.confirm(op, declared, own, fit)
    for case in filter(None, map(fit, _cases(op, plan, own))):
        line: Line = {"id": case.id, "op": op.name, "args": case.args, "purpose": case.purpose}
        line["conventions"] = op.in_force(declared)
        if isinstance(op, StatisticalOp):
            line |= {"expected": op.optimum(case.args), "bounds": op.bounds(case.args)}
        elif isinstance(op, Op):
            line |= _judgement(Theory(op, declared), case)
        yield line


def _without_harm(op: AnyOp, declared: Conventions) -> Conventions:
    """A check fails a harmful guard even when it is pinned, so its results are not exported."""
    harmless = with_harmful_guards_as_mistakes(Theory(op, declared))
    for mistake in harmless.mistakes:
        fault = mistake.fault.name
        warnings.warn(f"{op.name} is exported without its guard, the fault {fault}", stacklevel=1)
    return harmless.conventions


def _cases(op: BaseOp, plan: Plan, own: Sequence[Case]) -> Iterator[Case]:
    yield from listing.cases(op, plan.seed, quick=True)  # The large ones take seconds to make.
    if not plan.quick:
        yield from (case for case in listing.cases(op, plan.seed) if case.large)
    yield from own


def _judgement(theory: Theory, case: Case) -> Line:
    expected = theory.expected(Trial(case, None))
    line: Line = {"expected": portable(expected.value)}
    kinds = {kind for x in leaves(expected.value) if isinstance(x, Undefined) for kind in x}
    if expected.holds:
        line["bounds"] = portable(dict(expected.holds.bounds(theory.tolerance)))
    else:
        line |= _tolerances(theory, expected, has_every_value=not kinds)
    if kinds:
        line["stand_ins"] = [kind for kind in sorted(kinds) if _is_pinned(theory, kind)]
    if expected.refusable or (expected.undefined and _is_pinned(theory, "error")):
        line["may_refuse"] = True
    return line


def _tolerances(theory: Theory, expected: Expected, has_every_value: bool) -> Line:
    line: Line = {}
    _, floor = allowance(expected, theory.tolerance)
    each = tolerances(expected, theory.tolerance)
    different = set(finite(each)) or {floor}
    if has_every_value:  # A suite that reads only this field takes it for a promise of that.
        line["tolerance"] = max(different)
    if len(different) > 1:
        line["tolerances"] = each
    elif "tolerance" not in line:
        line["tolerances"] = max(different)
    if any(isinstance(x, Sparse) for x in [expected.value, *parts(expected.value)]):
        line["sparse"] = floor
    return line


def _is_pinned(theory: Theory, stand_in: str) -> bool:
    pinned = str(theory.conventions.get("undefined", "any"))
    return pinned == "any" or stand_in in pinned.split("+")
