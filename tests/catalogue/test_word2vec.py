"""What is particular to word2vec's loss, steps and sampling, on code written here with NumPy."""

from functools import partial

import numpy as np
import pytest

from vsem_ref.oracle.reports.wording import exceptions
from vsem_ref.workflows.in_process import report

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def checked(op, function, quick=True, **conventions):
    return report({op: function}, {op: conventions}, quick=quick).results[0]


def causes(result):
    return [finding.cause for finding in result.findings]


def differences(result):
    assert result.verdict == "differs"
    return {key: result.conventions[key] for key in result.differences}


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def surprise(x):
    return np.logaddexp(0, -x)


def loss(of_scores, dtype=float):
    """From a function of the positive's score and the negatives'."""

    def sgns_loss(target, positive, negatives):
        scores = np.array([positive, *negatives], dtype) @ np.array(target, dtype)
        return float(of_scores(scores[0], scores[1:]))

    return sgns_loss


def each_term(term, dtype=float):
    return loss(lambda x, noise: term(x) + term(-noise).sum(), dtype)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize(
    ("naive", "cause"),
    [
        (lambda x, noise: -np.log(sigmoid(x)) - np.log(sigmoid(-noise)).sum(), "sigmoid-overflow"),
        (lambda x, noise: surprise(x) - np.log(1 - sigmoid(noise)).sum(), "one-minus-sigmoid"),
    ],
)
def test_a_naive_sgns_loss_is_right_except_on_large_scores(naive, cause, dtype):
    result = checked("sgns_loss", loss(naive, dtype), quick=False)
    assert [(finding.cause, finding.kind) for finding in result.findings] == [(cause, "edge")]
    assert exceptions(result) == "right, except on large scores"


def test_an_sgns_loss_that_needs_a_negative_is_told_just_that():
    result = checked(
        "sgns_loss", loss(lambda x, noise: surprise(x) + surprise(-noise).cumsum()[-1])
    )
    assert exceptions(result) == "right, except on an empty list of negatives"


def test_an_sgns_loss_by_pytorchs_softplus_conforms():
    softplus = each_term(lambda x: np.where(-x > 20, -x, surprise(x)))
    assert checked("sgns_loss", softplus).verdict == "conforms"


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (lambda x: -np.log(sigmoid(x) + 1e-7), {"guard": "add", "epsilon": 1e-7}),
        (lambda x: surprise(np.clip(x, -10, 10)), {"sigmoid": "clipped", "limit": 10}),
    ],
)
def test_a_guard_in_sgns_loss_that_real_scores_do_not_reach_is_a_convention(term, expected):
    assert differences(checked("sgns_loss", each_term(term))) == expected


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        (lambda x: -np.log(sigmoid(x) + 1e-3), "large-guard"),
        (lambda x: surprise(np.clip(x, -5, 5)), "scores-clipped"),
    ],
)
def test_a_guard_in_sgns_loss_that_real_scores_reach_is_a_fault(term, cause):
    assert causes(checked("sgns_loss", each_term(term))) == [cause]


def test_an_sgns_loss_with_a_mean_of_no_negatives_may_be_nan_and_nothing_else():
    def geometric(x, noise):
        return -np.log(sigmoid(x) + 1e-15) - np.log(1 - sigmoid(noise) + 1e-15).mean()

    assert checked("sgns_loss", loss(geometric)).library == "PyTorch Geometric"
    zero = loss(lambda x, noise: surprise(x) + surprise(-noise).mean() if len(noise) else 0)
    assert checked("sgns_loss", zero, reduction="mean-of-negatives").verdict == "faulty"


def test_fasttexts_sgns_loss_is_recognised():
    def fasttext(x, noise):
        scores = np.append(x, noise)
        chances = np.where(abs(scores) > 8, scores > 0, sigmoid(np.floor(32 * scores) / 32))
        chances[1:] = 1 - chances[1:]
        return -np.log((np.floor(512 * chances) + 1e-5) / 512).sum()

    result = checked("sgns_loss", loss(fasttext))
    assert (result.verdict, result.library) == ("differs", "fastText")


def test_a_wrong_term_of_sgns_loss_is_measured():
    tripled = loss(lambda x, noise: surprise(x) + 3 * surprise(-noise).sum())
    [finding] = checked("sgns_loss", tripled).findings
    said = "The positive's term is right. Each negative's term is 3 times the right one."
    assert finding.cause is None and said in finding.observed


def cbow(
    inputs, outputs, context, positive, negatives, rate, *, dtype=float, chance=sigmoid, **odd
):
    """A sequential step. `odd` may hold factors for two of its parts, and a cap on dimensions."""
    inputs, outputs = np.array(inputs, dtype), np.array(outputs, dtype)
    hidden = inputs[context].mean(axis=0)
    move = np.zeros_like(hidden)
    for place, row in enumerate([positive, *negatives]):
        step = dtype(rate * (chance(outputs[row] @ hidden) - (place == 0)))
        move += step * outputs[row] * (odd.get("from_negatives", 1) if place else 1)
        outputs[row] -= step * hidden * (1 if place else odd.get("positive_times", 1))
    np.subtract.at(inputs[:, : odd.get("most")], context, move[: odd.get("most")] / len(context))
    return {"inputs": inputs, "outputs": outputs}


def sgns(target, **others):
    return cbow(context=[target], **others)


def koans_sigmoid(x):
    index = int(np.float32(64) * np.clip(x, -8, 8) + np.float32(512))
    return {0: 0, 1024: 1}.get(index, sigmoid(np.float32(index / 64 - 8)))


@pytest.mark.parametrize(("op", "step"), [("sgns_step", sgns), ("cbow_step", cbow)])
def test_koans_step_differs_and_conforms_once_pinned(op, step):
    koan = partial(step, dtype=np.float32, chance=koans_sigmoid)
    pins = differences(checked(op, koan))
    assert pins == {"order": "sequential", "sigmoid": "koan-table", "precision": "float32"}
    assert checked(op, koan, **pins).verdict == "conforms"


@pytest.mark.parametrize(
    ("odd", "said"),
    [
        ({"positive_times": 3}, "The update of the positive's output is 3 times the right one."),
        ({"from_negatives": -1}, "The negatives' part of the input's update is -1 times the right"),
    ],
)
def test_a_wrong_part_of_sgns_step_is_measured(odd, said):
    [finding] = checked("sgns_step", partial(sgns, **odd), order="sequential").findings
    [fact] = (fact for fact in finding.observed if said in fact)
    assert finding.cause is None and fact.endswith("The rest of the step is right.")


@pytest.mark.slow
def test_an_sgns_step_that_is_wrong_from_some_size_is_told_in_which_matrix():
    result = checked("sgns_step", partial(sgns, most=300), quick=False, order="sequential")
    assert exceptions(result) == "right, except from 301 dimensions"
    assert "Only `inputs` is wrong." in result.findings[0].observed


def test_an_uncapped_keep_probability_differs_and_keeps_the_same_tokens():
    def uncapped(counts, threshold):
        frequencies = np.array(counts) / sum(counts)
        return np.sqrt(threshold / frequencies) + threshold / frequencies

    result = checked("keep_probability", uncapped)
    assert differences(result) == {"cap": "none"}
    assert "the same tokens are kept" in result.differences["cap"].cost
