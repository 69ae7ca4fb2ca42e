"""What a finding says, through `assert_conforms`."""

import math
from random import Random

import numpy as np
import pytest
from vsem_ref.oracle.compare import NO_VALUE, Expected, Mismatch, Sparse, Tolerance, compare

import vsem_ref
from vsem_ref import assert_conforms, cosine, procrustes, svd, tfidf
from vsem_ref.oracle import in_process, judge


def findings(op, function):
    return in_process.report({op: function}, {}).results[0].findings


def test_assert_conforms():
    assert_conforms(cosine=cosine, tfidf=tfidf)
    with pytest.raises(AssertionError, match="cosine-distance"):
        assert_conforms(cosine=lambda v, w: 1 - cosine(v, w))
    nats = lambda counts, alpha: vsem_ref.ppmi(counts, alpha, base=math.e)  # noqa: E731
    with pytest.raises(AssertionError, match=r"'ppmi': .'base': 'e'"):
        assert_conforms(ppmi=nats)
    assert_conforms(ppmi=nats, conventions={"ppmi": {"base": "e"}})


@pytest.mark.parametrize(
    "args", [{}, {"cosign": cosine}, {"cosine": cosine, "conventions": {"guard": "add"}}]
)
def test_a_wrong_call_is_not_a_pass(args):
    with pytest.raises(ValueError):
        assert_conforms(**args)


def test_a_constant_factor_is_described_and_not_named():
    (finding,) = findings("cosine", lambda v, w: 2 * cosine(v, w))
    assert finding.cause is None and "exactly twice" in finding.message


def test_a_shape_is_described():
    def wrong_when_wide(matrix, k):
        u, s, vt = svd(matrix, k)
        return {"u": u, "s": [x * 1.1 for x in s] if len(vt[0]) > len(u) else s, "vt": vt}

    (finding,) = findings("svd", wrong_when_wide)
    assert finding.cause is None and "matrix is wide" in finding.message


def test_a_limit_is_described_and_the_input_shrunk_to_it():
    (finding,) = findings("cosine", lambda v, w: cosine(v, w) + 0.5 * (len(v) > 20))
    assert "the length of v is" in finding.message and "+0.5" in finding.message
    assert len(finding.args["v"]) == 21 and {*finding.args["v"]} <= {0, 1, -1}
    assert finding.actual == pytest.approx(finding.expected + 0.5)


def test_two_faults_are_two_findings():
    def twice_wrong(documents):
        if not all(documents):
            raise ZeroDivisionError
        return [
            {t: math.nan if t == "constructor" else x for t, x in r.items()}
            for r in tfidf(documents)
        ]

    found = findings("tfidf", twice_wrong)
    assert len(found) == 2 and "reserved-word" in {finding.cause for finding in found}


@pytest.mark.parametrize(
    "answer", [lambda: 1 / 0, lambda: math.nan, lambda: 0, Random(0).random, lambda: "x"]
)
def test_nonsense_is_given_no_cause(answer):
    found = findings("cosine", lambda v, w: answer())
    assert found and {finding.cause for finding in found} == {None}


def full(matrix, k):
    u, s, vt = np.linalg.svd(np.array(matrix, float))
    return {"u": u, "s": s, "vt": vt}


def changed(change):
    def function(matrix, k):
        return dict(zip(["u", "s", "vt"], change(*map(np.array, svd(matrix, k)))))

    return function


@pytest.mark.parametrize(
    ("op", "function", "cause"),
    [
        ("svd", full, "not-truncated"),
        ("svd", changed(lambda u, s, vt: (u[:, ::-1], s[::-1], vt[::-1])), "ascending-order"),
        (
            "svd",
            changed(lambda u, s, vt: (np.roll(u, 1, 1), np.roll(s, 1), np.roll(vt, 1, 0))),
            "unsorted",
        ),
        ("svd", changed(lambda u, s, vt: (u * s, s, vt)), "vectors-not-unit"),
        ("svd", changed(lambda u, s, vt: (vt.T, s, u.T)), "factors-swapped"),
        ("svd", changed(lambda u, s, vt: (u, s, vt.T)), "v-not-transposed"),
        (
            "procrustes",
            lambda source, target: 3 * np.array(procrustes(source, target)),
            "scale-included",
        ),
    ],
)
def test_faults_that_are_recognised_by_undoing_them(op, function, cause):
    assert [finding.cause for finding in findings(op, function)] == [cause]


def test_a_declared_precision_allows_that_much_and_no_more():
    rounded = {"cosine": lambda v, w: round(cosine(v, w), 4)}
    verdicts = [
        in_process.report(rounded, {"cosine": {"precision": p}}).results[0].verdict
        for p in (1e-4, 1e-5)
    ]
    assert verdicts == ["conforms", "faulty"]


def test_the_comparison_can_fail():
    tolerance = Tolerance(unit=0.01)
    for value, right in [(1.0, 1.019), (Sparse(a=0.0), {"b": 0}), (-math.inf, None), (NO_VALUE, 0)]:
        compare(Expected(value, 2), right, tolerance)
    for value, wrong in [
        (1.0, 1.021),
        (1.0, True),
        (1.0, "1"),
        (1.0, None),
        (1.0, math.nan),
        (1.0, [1.0]),
        ([1.0], []),
        (-math.inf, math.inf),
        (Sparse(a=1.0), {}),
        (Sparse(), {"b": 1}),
        (Sparse(), {"b": {"c": 1}}),
        ({"u": 1.0}, {}),
        (NO_VALUE, 1),
        (NO_VALUE, -math.inf),
        (["a"], ["b"]),
    ]:
        with pytest.raises(Mismatch):
            compare(Expected(value, 2), wrong, tolerance)
    with pytest.raises(Mismatch):
        compare(Expected(Sparse(a=1.0), [2]), {"a": 1.0, "b": 5}, tolerance)


def guarded(denominator):
    return lambda v, w: np.dot(np.array(v, float), w) / denominator(math.hypot(*v), math.hypot(*w))


def randomised(matrix, k):
    from sklearn.utils.extmath import randomized_svd

    return dict(zip(["u", "s", "vt"], randomized_svd(np.array(matrix, float), k, random_state=0)))


@pytest.mark.parametrize(
    ("op", "function", "verdict"),
    [
        ("cosine", guarded(lambda a, b: max(a * b, 1e-4)), "faulty"),
        ("cosine", guarded(lambda a, b: (a + 1e-8) * b), "differs"),
        ("svd", randomised, "faulty"),
        (
            "cbow_step",
            lambda context, **args: vsem_ref.cbow_step(context=context[:6], **args),
            "faulty",
        ),
        (
            "sgns_step",
            lambda target, **args: vsem_ref.sgns_step(target=target % 256, **args),
            "faulty",
        ),
        ("neighbours", lambda k, **args: vsem_ref.neighbours(k=min(k, 100), **args), "faulty"),
        (
            "ppmi",
            lambda **args: [
                [x * (i < 256) for x in r] for i, r in enumerate(vsem_ref.ppmi(**args))
            ],
            "faulty",
        ),
    ],
)
def test_limits_of_size_and_of_guards(op, function, verdict):
    assert in_process.report({op: function}, {}).results[0].verdict == verdict


def test_a_case_that_is_left_out_for_slowness_is_reported(monkeypatch):
    monkeypatch.setattr(judge, "PATIENCE", 0)
    (result,) = in_process.report({"tfidf": tfidf}, {}).results
    assert result.verdict == "conforms" and "longest-1 and longest-2" in result.notes[0]
