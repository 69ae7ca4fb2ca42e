"""A user's own cases, JUnit, and the pinned config in `assert_conforms`."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from vsem_ref import assert_conforms, cosine

CHECK = "check", "--quick", "mine.py"
WRONG_ONCE = """import math
def cosine(v, w):
    return sum(x * y for x, y in zip(v, w)) / math.hypot(*v) / math.hypot(*w) - (v == [17, 5])
"""
CASES = [
    {"op": "cosine", "args": {"v": [0, 0], "w": [4, 3]}},
    {"op": "cosine", "args": {"w": [4, 3], "v": [17, 5]}, "note": "it broke once"},
]


@pytest.fixture(autouse=True)
def files(run):
    Path("mine.py").write_text(WRONG_ONCE)
    Path("ci").mkdir()
    Path("ci/own.jsonl").write_bytes(("\ufeff" + "\r\n\r\n".join(map(json.dumps, CASES))).encode())
    Path("ci/vsem.toml").write_text('cases = "own.jsonl"\n')


@pytest.mark.parametrize("option", ["--cases=ci/own.jsonl", "--config=ci/vsem.toml"])
def test_an_own_case_fails_with_its_line_and_can_be_run_again(run, option):
    done = run(*CHECK, option)
    assert done.status == 1 and "own.jsonl, line 3" in " ".join(done.out.split())
    again = next(line for line in done.out.splitlines() if "re-run" in line)
    assert "1 compared, 1 failed" in run(*shlex.split(again)[2:]).out
    last = json.loads(run("cases", "--quick", "--op=cosine", option).out.splitlines()[-1])
    assert last["expected"] == pytest.approx(83 / 5 / 314**0.5)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("{", "not JSON"),
        ('{"v": [1], "w": [1]}', "needs an op"),
        ('{"op": "cosign", "args": {}}', "no op"),
        ('{"op": "cosine", "args": {"v": [1]}}', "v, w"),
        ('{"op": "cosine", "args": {"v": [1], "w": [1, 2]}}', "bad arguments"),
        ('{"op": "cosine", "args": {"v": [NaN], "w": [1]}}', "bad arguments"),
        ('{"op": "cosine", "args": {"v": [1e-200], "w": [1]}}', "ordinary range"),
        ('{"op": "cosine", "args": {"v": [1e-9, 0], "w": [1, 1]}}', "ordinary range"),
    ],
)
def test_a_bad_line_is_named(run, line, said):
    Path("bad.jsonl").write_text(f"\n{line}\n")
    done = run(*CHECK, "--cases=bad.jsonl")
    assert done.status == 2 and "bad.jsonl, line 2" in done.err and said in done.err


def test_junit_shows_the_passes_beside_an_excused_case(run):
    own = json.loads(
        run("cases", "--quick", "--op=cosine", "--cases=ci/own.jsonl").out.splitlines()[-1]
    )
    Path("vsem.toml").write_text(f'[cosine]\nknown_failures = ["{own["id"]}"]')
    done = run(*CHECK, "--cases=ci/own.jsonl", "--format=junit")
    root = ElementTree.fromstring(done.out)
    passed, excused = root.iter("testcase")
    assert done.status == 0 and [passed[0].tag, excused[0].tag] == ["system-out", "skipped"]
    assert [root.get(count) for count in ("tests", "failures", "skipped")] == ["2", "0", "1"]
    assert float(root.get("time")) == float(passed.get("time")) > 0
    assert "is in no file of cases" in run(*CHECK).out


@pytest.mark.parametrize(
    ("args", "said"),
    [(["--", "./absent"], "cannot start"), (["mine.py", "--config=mine.py"], "not TOML")],
)
def test_junit_is_written_when_nothing_starts(run, args, said):
    for _ in range(2):  # The second run replaces the report of the first.
        done = run("check", "--format=junit", "--output=report.xml", *args)
        assert done.status == 2 and said in done.err
        assert said in ElementTree.parse("report.xml").find(".//error").get("message")


def test_assert_conforms_uses_the_pinned_config(run):
    def distance(v, w):
        return 1 - cosine(v, w)

    with open("ci/vsem.toml", "a") as file:
        file.write('[cosine]\nresult = "distance"\n')
    with pytest.raises(AssertionError, match="differs"):
        assert_conforms(cosine=distance, quick=True)
    options = {"quick": True, "config": Path("ci/vsem.toml")}
    assert_conforms(cosine=distance, **options)
    with pytest.raises(AssertionError, match="1 of your own cases"):
        assert_conforms(cosine=lambda v, w: distance(v, w) + (v == [17, 5]), **options)


def test_a_star_that_the_shell_left_is_expanded(run):
    Path("more.py").write_text("")
    rows = run("check", "--op=cosine", "--case=zero-1", "m*.py", "--format=json").json
    assert len(rows) == 2


def test_an_empty_file_of_cases_is_refused(run):
    Path("none.jsonl").write_text("\n")
    done = run(*CHECK, "--cases=none.jsonl")
    assert done.status == 2 and "none.jsonl: the file is empty" in done.err


@pytest.mark.parametrize(
    ("declared", "fitting", "beyond"),
    [("precision=float16", 0.3, 0.0003), ("precision=float16", 3, 3000), ("inputs=int8", 3, 300)],
)
def test_an_own_case_is_not_scaled_to_fit_a_declared_type(run, declared, fitting, beyond):
    def ways_to_ask(x):
        args = {"v": [x, x], "w": [x, 0]}
        Path("one.jsonl").write_text(json.dumps({"op": "cosine", "args": args}))
        for option in "--cases=one.jsonl", f"--case={json.dumps(args)}":
            yield run(*CHECK, "--op=cosine", f"--assume={declared}", option)

    assert all(done.status != 2 for done in ways_to_ask(fitting))
    assert all(done.status == 2 and "does not fit" in done.err for done in ways_to_ask(beyond))
