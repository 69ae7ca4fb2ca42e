"""Any sequence or mapping will do as an argument, and none is changed or handed back."""

import copy
from types import MappingProxyType

import numpy as np
import pytest

import vsem_ref
from tests.test_examples import EXAMPLES, agrees, result
from vsem_ref.catalogue import NAMES
from vsem_ref.formulas import bias, classifiers, drift, pmi, tfidf


def frozen(value):
    if isinstance(value, dict):
        return MappingProxyType({key: frozen(x) for key, x in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def arrays(value):
    if isinstance(value, dict):
        return {key: arrays(x) for key, x in value.items()}
    if isinstance(value, list):
        parts = [arrays(x) for x in value]
        kinds = {
            (np.shape(x), np.asarray(x).dtype.kind == "U") for x in parts if not isinstance(x, list)
        }
        return (
            np.array(parts)
            if len(kinds) == 1 and not any(isinstance(x, list) for x in parts)
            else parts
        )
    return np.array(value)[()]


def empty(value):
    """Clear every list and dict in a result."""
    if isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            empty(part)
        if not isinstance(value, tuple):
            value.clear()


@pytest.mark.parametrize("convert", [frozen, arrays])
@pytest.mark.parametrize("name", sorted({key.partition("/")[0] for key in EXAMPLES}))
def test_the_worked_examples_in_other_containers(name, convert):
    for key, example in EXAMPLES.items():
        if key.startswith(f"{name}/"):
            actual = result(example | {"args": convert(example["args"])})
            assert agrees(actual, example["exact"], example.get("tolerance")), key


def test_arguments_are_neither_changed_nor_shared_with_the_result():
    for key, example in EXAMPLES.items():
        args = copy.deepcopy(example["args"])
        empty(result(example | {"args": args, "select": []}))
        assert args == example["args"], key


def test_that_covers_every_op():
    covered = {example["function"].rpartition(".")[2] for example in EXAMPLES.values()}
    assert set(NAMES) - covered <= {"sgns_train"}


@pytest.mark.parametrize("convert", [frozen, arrays, copy.deepcopy])
def test_the_trainer(convert):
    args = {"sentences": [["a", "b"], ["b", "c"]], "dimension": 2, "epochs": 2, "seed": 1}
    converted = convert(args)
    assert vsem_ref.sgns_train(**converted) == vsem_ref.sgns_train(**args)
    assert np.array_equal(converted["sentences"], [["a", "b"], ["b", "c"]])


@pytest.mark.parametrize("kind", [np.int8, np.float32])
@pytest.mark.parametrize(
    "call",
    [
        lambda m: vsem_ref.cosine(m[0], m[1]),
        lambda m: tfidf.tfidf_weight(m[0][0], 1, 3),
        lambda m: vsem_ref.ppmi(m, 0.75),
        lambda m: pmi.sparse_pmi({i: dict(enumerate(row)) for i, row in enumerate(m)}),
        lambda m: vsem_ref.add_k_ppmi(m),
        lambda m: vsem_ref.svd(m, 2),
        lambda m: vsem_ref.sgns_step(m, m, 0, 1, [0], 0.1),
        lambda m: vsem_ref.analogy(dict(zip("abcd", [*m, *m])), "a", "b", "c", 1),
        lambda m: drift.align(dict(zip("ab", m)), dict(zip("ba", m))),
        lambda m: bias.debias(dict(zip("ab", m)), m[0], keep=["a"]),
        lambda m: vsem_ref.bpe_merges({"aaaab": m[0][0], "cd": m[0][1]}, 2),
        lambda m: classifiers.logistic([0.01, -0.01, 0], m[0]),
    ],
)
def test_narrow_number_types_neither_overflow_nor_round(call, kind):
    matrix = [[127, 100], [90, 110]]
    assert repr(call(np.array(matrix, kind))) == repr(call(matrix))
