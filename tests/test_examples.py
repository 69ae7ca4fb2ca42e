"""Every worked example in spec/examples is a golden test. tables.py describes the format."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from importlib import import_module

import pytest

from tests.tools.pages import chapters, tables

EXAMPLES = {f"{name}/{x['id']}": x for name in tables.names() for x in tables.examples(name)}
REQUIRED = {"id", "title", "function", "args", "exact"}
OPTIONAL = {"select", "tolerance", "printed", "differs", "note", "names", "chapter"}


def result(example):
    module, _, function = example["function"].rpartition(".")
    value = getattr(import_module(f"vsem_ref.formulas.{module}"), function)(**example["args"])
    for key in example.get("select", []):
        value = getattr(value, key) if key in getattr(value, "_fields", ()) else value[key]
    return value


def agrees(actual, exact, tolerance=None):
    if isinstance(exact, dict):
        actual = actual._asdict() if hasattr(actual, "_asdict") else actual
        same_keys = actual.keys() == exact.keys()
        return same_keys and all(agrees(actual[key], exact[key], tolerance) for key in exact)
    if isinstance(exact, list):
        same_length = len(actual) == len(exact)
        return same_length and all(agrees(a, e, tolerance) for a, e in zip(actual, exact))
    if exact in ("Infinity", "-Infinity"):
        return actual == float(exact)
    if exact is None or isinstance(exact, str):
        return actual == exact
    size = max(abs(exact), 1)
    return abs(actual - exact) <= (4 * math.ulp(size) if tolerance is None else tolerance * size)


def numbers(value):
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [x for part in value for x in numbers(part)]
    return [] if isinstance(value, str) else [value]


def rounds_to(value, printed):
    """Whether the numbers in a value, in order, round to those in a string."""
    figures = re.findall(r"-?\d*\.?\d+(?:e-?\d+)?", printed.replace("−", "-"))
    values = numbers(value)
    return len(values) == len(figures) and all(
        Decimal(x).quantize(Decimal(figure)) == Decimal(figure)
        for x, figure in zip(values, figures)
    )


@pytest.mark.parametrize("key", EXAMPLES)
def test_example(key):
    example = EXAMPLES[key]
    assert REQUIRED <= example.keys() <= REQUIRED | OPTIONAL
    actual = result(example)
    assert agrees(actual, example["exact"], example.get("tolerance")), actual
    if example.get("differs"):
        assert example["note"] and not rounds_to(actual, example["printed"])
    elif "printed" in example:
        assert rounds_to(actual, example["printed"]), 'if rightly so, set "differs" and a "note"'


@pytest.mark.parametrize("name", tables.names())
def test_each_example_has_its_own_id_and_a_row_in_a_chapter(name):
    ids = [example["id"] for example in tables.examples(name)]
    assert len(ids) == len(set(ids)) > 0
    for example in tables.examples(name):
        assert tables.call(example) in chapters.text(example.get("chapter", name))


def test_the_comparisons_can_fail():
    assert agrees({"a": [1 + 4 * math.ulp(1), -math.inf]}, {"a": [1, "-Infinity"]})
    for wrong in ([1 + 5 * math.ulp(1)], [math.nan], [], [1, 1]):
        assert not agrees(wrong, [1])
    assert not agrees({"a": 1, "b": 1}, {"a": 1})
    assert agrees(100.5, 100, 0.01) and not agrees(102, 100, 0.01)
    assert rounds_to([0.969, -0.031], ".97, −.03")
    for value, printed in [(0.0178, "0.017"), (0.71, "0.70"), ([1, 2], "1"), (-1, "1")]:
        assert not rounds_to(value, printed)
