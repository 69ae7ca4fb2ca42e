"""`vsem check` on each op, with the reference as the subject, and beside a property test."""

import contextlib
import shutil
import sys
import tempfile

from tests.data import ROOT
from tests.tools.benchmarks import cosine_property
from tests.tools.benchmarks.measure import (
    RUNS,
    VSEM,
    duration,
    header,
    once,
    process,
    row,
    side_by_side,
)
from vsem_ref import assert_conforms, catalogue, cosine


def check(*options):
    return [*VSEM, "check", *options, "--", *VSEM, "serve"]


def each_op():
    header("Op", "In full", "With `--quick`")
    row("all, in one run", process(check()), process(check("--quick")))
    for name in catalogue.NAMES:
        row(f"`{name}`", process(check("--op", name)), process(check("--op", name, "--quick")))


def beside_hypothesis():
    header("Cosine", "The full check", "500 examples", "The check's speed")
    _, (ours, theirs) = side_by_side(
        lambda: assert_conforms(cosine=cosine), cosine_property.test_cosine
    )
    row("as a function", duration(ours), duration(theirs), f"{theirs / ours:.1f}×")
    test = shutil.copy(cosine_property.__file__, "test_cosine.py")  # away from our own settings
    commands = [*VSEM, "check", "vsem_ref:cosine"], [sys.executable, "-m", "pytest", test]
    turns = [list(map(once, commands)) for _ in range(RUNS)]
    ours, theirs = map(min, zip(*turns))
    row("as a command", ours, theirs, f"{theirs.seconds / ours.seconds:.1f}×")


def with_a_fault():
    command = [*VSEM, "check", f"{ROOT}/spec/faulty_tfidf.py:tfidf"]
    header("Faulty code", "In full", "With `--quick`")
    row("`spec/faulty_tfidf.py`", process(command, 1), process([*command, "--quick"], 1))


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        beside_hypothesis()
        each_op()
        with_a_fault()
