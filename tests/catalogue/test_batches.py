"""pairwise_cosine and mean_pool, on code as people write it."""

from functools import partial

import numpy as np
import pytest

from tests.catalogue.support import answer_of
from vsem_ref import catalogue
from vsem_ref.oracle.definition import BFLOAT16, FLOAT16, listing
from vsem_ref.oracle.definition.narrowing import narrowed
from vsem_ref.oracle.judging.theory import Theory
from vsem_ref.workflows.in_process import report

PAIRWISE, MEAN_POOL = map(catalogue.find, ["pairwise_cosine", "mean_pool"])


def units(rows):
    rows = np.array(rows, float)
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths == 0, 1, lengths)


def pooled(batch, mask, dtype=float, floor=1e-9):
    mask = np.array(mask, dtype)[..., None]
    return (np.array(batch, dtype) * mask).sum(1) / np.maximum(mask.sum(1), floor)


def quickly(op, function, **conventions):
    return report({op.name: function}, {op.name: conventions}, quick=True).results[0]


def passes(op, id, function, **conventions):
    theory = Theory(op, op.defaults | conventions)
    case = narrowed(op, theory.conventions, listing.find(op, id))
    return theory.explains(answer_of(function, op, case))


@pytest.mark.parametrize(
    ("op", "function", "cause"),
    [
        (PAIRWISE, lambda a, b: units(a) @ units(units(a)).T, "one-batch-twice"),
        (PAIRWISE, lambda a, b: a / (np.linalg.norm(a) or 1) @ units(b).T, "norm-without-axis"),
        (MEAN_POOL, lambda batch, mask: np.mean(batch, axis=1), "padding-averaged"),
    ],
)
def test_reported_mistakes_are_named(op, function, cause):
    assert [finding.cause for finding in quickly(op, function).findings] == [cause]


def test_a_clamp_on_the_count_conforms():
    assert quickly(MEAN_POOL, partial(pooled, dtype=np.float32), precision="float32").passes


def test_a_mean_that_is_then_normalised_is_a_convention():
    result = quickly(MEAN_POOL, lambda batch, mask: units(pooled(batch, mask)))
    assert (result.verdict, list(result.differences)) == ("differs", ["normalise"])


def test_a_zero_row_must_not_disturb_the_others():
    def spoilt_by_zeros(a, b):
        return units(a) @ units(b).T if np.any(b, axis=1).all() else np.zeros((len(a), len(b)))

    [finding] = quickly(PAIRWISE, spoilt_by_zeros).findings
    assert (finding.kind, finding.scope) == ("edge", "on zero vectors")


def test_an_element_that_counts_twice_is_described():
    def last_twice(a, b):
        a, b = (units([[*row, row[-1]] for row in rows]) for rows in (a, b))
        return a @ b.T

    [finding] = quickly(PAIRWISE, last_twice).findings
    assert any("the last counts twice" in fact for fact in finding.observed)


@pytest.mark.parametrize("half", [FLOAT16, BFLOAT16], ids=lambda half: half.name)
@pytest.mark.parametrize(("kept", "is_right"), [(slice(None), True), (slice(-1), False)])
def test_a_half_type_still_shows_one_lost_element_or_token(half, kept, is_right):
    stored = np.vectorize(half.round)

    def table(a, b):
        a, b = (stored(units(np.array(rows)[:, kept])) for rows in (a, b))
        return stored(a @ b.T)

    def means(batch, mask):
        return stored(pooled(np.array(batch)[:, kept], np.array(mask)[:, kept]))

    assert passes(PAIRWISE, "dimensions-1536", table, precision=half.name) == is_right
    assert passes(MEAN_POOL, "tokens-1536", means, precision=half.name) == is_right


def test_sums_of_16_bits_fail_on_a_long_text():
    def in_integers(dtype, batch, mask):
        tokens = np.array(batch, dtype) * np.array(mask, dtype)[..., None]
        return tokens.sum(1, dtype=dtype) / np.sum(mask, axis=1, keepdims=True)

    check = partial(passes, MEAN_POOL, "tokens-8200")
    assert check(partial(in_integers, np.int32), inputs="int8")
    assert not check(partial(in_integers, np.int16), inputs="int8")
    assert not check(partial(pooled, dtype=np.float16, floor=1), precision="float16")
