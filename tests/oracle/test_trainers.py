"""Whole trainers, judged from outside."""

import math

import pytest
from vsem_ref.oracle.ops.training import optima

import vsem_ref
from tests.tools.experiments.trainers import SETTINGS, gensim_trainer
from vsem_ref.oracle import in_process, ops

pytest.importorskip("gensim")


def judged(function, seed=0):
    return in_process.report({"sgns_train": function}, {}, seed).results[0]


def test_the_model_is_levy_and_goldbergs_optimum():
    case = ops.find("sgns_train").cases(0)[-1]
    matrix = ops.find("sgns_train").model(**case.args).value
    flat = {(w, c): x for w, row in matrix.items() for c, x in row.items()}
    assert dict(optima(**case.args))["counts"] == pytest.approx(flat)


@pytest.mark.parametrize("seed", range(4))
def test_gensim_passes(seed):
    assert judged(gensim_trainer(), seed).verdict == "conforms"


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_wrong_setting_is_named(setting):
    changes, verdict, cause = SETTINGS[setting]
    result = judged(gensim_trainer(changes))
    assert (result.verdict, result.passes) == (verdict, False)
    assert [finding.cause for finding in result.findings] == [cause] * (verdict == "faulty")


@pytest.mark.parametrize(
    "answer", [None, {"inputs": {}, "outputs": {}}, "nan", "zeros", "huge", "error"]
)
def test_unusable_vectors_are_faulty(answer):
    def train(sentences, dimension, **others):
        if answer == "error":
            return vsem_ref.sgns_train(None)
        value = {"nan": math.nan, "huge": 1e80}.get(str(answer), 0.0)
        vectors = {word: [value] * dimension for sentence in sentences for word in sentence}
        return {"inputs": vectors, "outputs": vectors} if isinstance(answer, str) else answer

    assert judged(train).verdict == "faulty"
