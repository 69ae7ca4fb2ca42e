"""What `vsem cases` exports is enough for a judge that knows only the manual."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from numpy.linalg import norm

import vsem_ref
from tests.cli.judge import passes
from vsem_ref import catalogue


@pytest.fixture
def export(run):
    def export(op, *assumed, options=()):
        done = run("cases", "--quick", "--op", op, *(f"--assume={x}" for x in assumed), *options)
        assert done.status == 0
        return [json.loads(line, parse_constant=pytest.fail) for line in done.out.splitlines()]

    return export


def plain(value):
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def failures(cases, function):
    def answer(args):
        try:
            with np.errstate(all="ignore"):
                return plain(function(**args))
        except (ValueError, ArithmeticError) as error:
            return error

    return [case["id"] for case in cases if not passes(case, answer(case["args"]))]


def cosine32(v, w):
    v, w = np.float32(v), np.float32(w)
    return v @ w / (norm(v) * norm(w))


def svd32(matrix, k):
    u, s, vt = np.linalg.svd(np.float32(matrix), full_matrices=False)
    return {"u": -u[:, :k], "s": s[:k], "vt": -vt[:k]}


def svd_with(**changes):
    def svd(matrix, k):
        parts = svd32(matrix, k)
        return parts | {name: change(parts[name]) for name, change in changes.items()}

    return svd


def lsa32(matrix, k, power):
    u, s, _ = svd32(matrix, k).values()
    return u * s**power


def procrustes32(source, target):
    u, _, vt = np.linalg.svd(np.float32(source).T @ np.float32(target))
    return u @ vt


def top_k32(queries, vectors, k, pick=lambda order, k: order[:, :k]):
    """Of two rows that tie, the later comes first. A zero vector scores 0."""
    scores = np.nan_to_num([[cosine32(query, row) for row in vectors] for query in queries])
    indices = pick(np.argsort(scores, kind="stable")[:, ::-1], k)
    return {"indices": indices, "scores": np.take_along_axis(scores, indices, 1)}


def top_k_with(pick):
    return lambda **args: top_k32(**args, pick=pick)


def half_table(sentences, window):
    table = vsem_ref.cooccurrence(sentences, window)
    return {a: {b: x for b, x in row.items() if b <= a} for a, row in table.items()}


def expanded32(v, w):
    v, w = np.float32(v), np.float32(w)
    return np.sqrt(max(v @ v + w @ w - 2 * (v @ w), 0))


FLOAT32 = "precision=float32"
# The op and its conventions, sound code that answers otherwise than the reference, and wrong code.
TRIALS = [
    (
        ["cosine", FLOAT32],
        cosine32,
        [lambda v, w: abs(cosine32(v, w)), lambda v, w: np.float16(cosine32(v, w))],
    ),
    (["euclidean", FLOAT32, "form=expansion"], expanded32, [lambda v, w: 1.01 * expanded32(v, w)]),
    (
        ["svd", FLOAT32],
        svd32,
        [svd_with(u=np.negative), svd_with(s=np.flip), svd_with(vt=lambda vt: 1.001 * vt)],
    ),
    (["svd", FLOAT32, "order=ascending"], svd_with(u=np.fliplr, s=np.flip, vt=np.flipud), [svd32]),
    (
        ["lsa", FLOAT32],
        lsa32,
        [lambda **args: lsa32(**args)[::-1], lambda **args: 1.001 * lsa32(**args)],
    ),
    (["procrustes", FLOAT32], procrustes32, [lambda **args: procrustes32(**args).T]),
    (
        ["top_k", FLOAT32],
        top_k32,
        [
            top_k_with(lambda order, k: order[:, 1 : k + 1]),
            top_k_with(lambda order, k: np.sort(order[:, :k])),
            top_k_with(lambda order, k: order[:, : min(k, 2)]),
        ],
    ),
    (
        ["bias_direction"],
        lambda pairs: np.negative(vsem_ref.bias_direction(pairs)),
        [lambda pairs: np.abs(vsem_ref.bias_direction(pairs))],
    ),
    (["cooccurrence", "table=triangle"], half_table, [vsem_ref.cooccurrence]),
]


@pytest.mark.parametrize(("asked", "sound", "wrong"), TRIALS, ids=[" ".join(t[0]) for t in TRIALS])
def test_sound_code_passes_and_wrong_code_fails(export, asked, sound, wrong):
    cases = export(*asked)
    assert failures(cases, sound) == []
    for function in wrong:
        assert len(failures(cases, function)) > len(cases) / 10


@pytest.mark.parametrize("op", catalogue.NAMES)
def test_every_op_can_be_judged(export, op):
    cases, reference = export(op), getattr(vsem_ref, op)
    some = cases[:: 1 + len(cases) // 40]
    assert failures(some, reference) == []
    if op != "sgns_train":
        answers = {json.dumps(a["args"]): b["expected"] for a, b in zip(some, some[::-1])}
        assert failures(some, lambda **args: answers[json.dumps(args)])


def test_a_trainer_that_has_not_finished_fails(export):
    cases = export("sgns_train")
    assert failures(cases, lambda **args: vsem_ref.sgns_train(**args | {"rate": 1e-4}))


@pytest.mark.parametrize(
    "asked",
    [
        ("keep_probability", "cap=none"),
        ("mean_pool", "normalise=both"),
        ("bpe_merges", "ties=any"),
    ],
)
def test_the_example_passes_under_rare_conventions(export, asked):
    for case in export(*asked):
        assert passes(case, json.loads(json.dumps(case["expected"]).replace("null", "NaN")))


def test_the_config_counts_only_when_it_is_named(run, export):
    Path("vsem.toml").write_text('[cosine]\nprecision = "float32"\nundefined = "error"')
    assert "--config vsem.toml" in run("cases", "--quick", "--op=ndcg").err
    assert len(failures(export("cosine"), cosine32)) > 100
    cases = export("cosine", options=["--config=vsem.toml"])
    zeros = [case["id"] for case in cases if not all(map(any, case["args"].values()))]
    assert failures(cases, cosine32) == zeros != []  # It answers NaN, where an error is pinned.


def test_a_suite_may_read_only_expected_and_tolerance(export):
    cases = export("cosine")
    assert {"spec-cosine-king-queen", "zero-1"} <= {case["id"] for case in cases}
    for case in cases:
        v, w = case["args"].values()
        assert ("tolerance" in case) == (any(v) and any(w))
        if "tolerance" in case:
            cos = sum(x * y for x, y in zip(v, w)) / math.hypot(*v) / math.hypot(*w)
            assert abs(cos - case["expected"]) <= case["tolerance"] < 1e-10
