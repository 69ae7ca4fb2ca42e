"""Implementations made from theories, and their answers."""

import math
from functools import cache

import pytest

from vsem_ref import catalogue
from vsem_ref.oracle.calling.functions import Functions
from vsem_ref.oracle.definition import Loss, NoResult, Op, Trial, Undefined, listing
from vsem_ref.oracle.definition.values import bulk

OPS = [op for op in map(catalogue.find, catalogue.NAMES) if isinstance(op, Op)]
each_op = pytest.mark.parametrize("op", OPS, ids=lambda op: op.name)


@cache
def small_cases(op):
    return sorted(listing.cases(op, quick=True), key=lambda case: bulk(case.args))


@cache
def large_cases(op):
    large = [case for case in listing.cases(op) if case.large]
    return sorted(large, key=lambda case: max(bulk(case.args), case.work))


def unseeded(cases):
    return [case for case in cases if not case.id.startswith("random")]


def answer_of(function, op, case):
    return Functions({op.name: function}).ask(op.name, case)


def predicted(theory, case):
    """What an implementation of the theory would answer."""
    expected = theory.predict(case)
    if expected is None:
        return Trial(case, NoResult(Loss.ERROR, "ValueError: planted"))
    return Trial(case, _with_nan(expected.value))


def _with_nan(value):
    if isinstance(value, dict):
        return {key: _with_nan(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_with_nan, value))
    return math.nan if isinstance(value, Undefined) else value
