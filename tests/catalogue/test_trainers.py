"""Whole trainers, judged from outside."""

import math
from random import Random

import pytest

import vsem_ref
from tests.tools.experiments.trainers import SETTINGS, gensim_trainer, judged
from vsem_ref import catalogue
from vsem_ref.catalogue.word2vec.training.assess import Optima
from vsem_ref.oracle.definition import listing

OP = catalogue.find("sgns_train")


@pytest.fixture
def gensim():
    pytest.importorskip("gensim")
    return gensim_trainer


def causes(result):
    return [finding.cause for finding in result.findings]


def test_the_optimum_is_levy_and_goldbergs():
    args = listing.cases(OP)[-1].args
    matrix = OP.optimum(args)
    flat = {(w, c): x for w, row in matrix.items() for c, x in row.items()}
    assert Optima(args).sound["counts"] == pytest.approx(flat)


def test_sgns_train_is_asked_only_the_short_question_when_quick():
    asked = []

    def train(**args):
        asked.append(sum(map(len, args["sentences"])))
        return vsem_ref.sgns_train(**args)

    assert judged(train, quick=True).verdict == "conforms"
    assert asked == [4, 160]


@pytest.mark.parametrize("seed", range(2))
def test_gensim_passes(gensim, seed):
    assert judged(gensim(), seed).verdict == "conforms"


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_wrong_setting_is_named(gensim, setting):
    changes, verdict, cause = SETTINGS[setting]
    result = judged(gensim(changes))
    assert (result.verdict, result.passes) == (verdict, False)
    assert causes(result) == [cause] * (verdict == "faulty")


def test_a_gross_mistake_is_named_even_when_quick(gensim):
    train = gensim()

    def swapping(**args):
        return dict(zip(["outputs", "inputs"], train(**args).values()))

    assert causes(judged(swapping, quick=True)) == ["matrices-swapped"]


def test_a_one_sided_window_is_named():
    """No library can be set so. These vectors are where such a trainer would end."""

    def train(sentences, dimension, window, negatives, alpha, **others):
        tokens = [word for sentence in sentences for word in sentence]
        words = list(dict.fromkeys(tokens))
        noise = vsem_ref.noise_distribution(list(map(tokens.count, words)), alpha)
        pairs = [p for s in sentences for gap in range(window) for p in zip(s, s[gap + 1 :])]
        inputs = {}
        for w in words:
            after = [c for first, c in pairs if first == w] or [w]
            odds = [after.count(c) / (negatives * len(after) * p) for c, p in zip(words, noise)]
            inputs[w] = [math.log(x + 1e-9) for x in odds] + [0] * (dimension - len(words))
        outputs = {c: [float(i == j) for j in range(dimension)] for i, c in enumerate(words)}
        return {"inputs": inputs, "outputs": outputs}

    assert causes(judged(train, quick=True)) == ["one-sided-window"]


def filled(number):
    def train(sentences, dimension, **others):
        words = {word for sentence in sentences for word in sentence}
        vectors = {word: [number() for _ in range(dimension)] for word in sorted(words)}
        return {"inputs": vectors, "outputs": vectors}

    return train


@pytest.mark.parametrize("number", [0.0, math.nan, 1e80])
def test_vectors_of_one_number_are_faulty_even_when_quick(number):
    assert judged(filled(lambda: number), quick=True).verdict == "faulty"


@pytest.mark.parametrize("size", [0.01, 0.3, 1])
def test_random_vectors_never_pass_even_when_quick(size):
    random = Random(0)
    assert not judged(filled(lambda: random.gauss(0, size)), quick=True).passes


@pytest.mark.parametrize("answer", [None, {"inputs": {}, "outputs": {}}])
def test_an_answer_without_vectors_is_faulty(answer):
    assert judged(lambda **args: answer).verdict == "faulty"


def test_an_error_is_faulty():
    assert judged(lambda **args: vsem_ref.sgns_train(None)).verdict == "faulty"
