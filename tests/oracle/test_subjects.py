"""Implementations that were written without sight of the oracle get the verdicts they deserve.

To keep the run short, they are asked the large cases only if the small ones show nothing.
`python -m tests.tools.experiments.subjects` asks them everything.
"""

import json
import shutil

import pytest

from tests import implementations
from tests.data import ROOT
from tests.oracle.support import checked

implementations.load()
NODE = ROOT / "tests" / "implementations" / "node"
# The causes that the first release gave, where it named every finding.
NAMED = json.loads((ROOT / "tests" / "released" / "causes.json").read_text())


def each(subjects):
    return pytest.mark.parametrize("subject", subjects, ids=lambda subject: subject.name)


@each(implementations.SOUND)
def test_sound(subject):
    assert checked(subject.op, subject.function, **subject.conventions).verdict == "conforms"


@each(implementations.VARIANTS)
def test_a_variant_differs_and_once_pinned_conforms_on_another_seed(subject):
    result = checked(subject.op, subject.function)
    assert result.verdict == "differs"
    assert checked(subject.op, subject.function, seed=7, **result.conventions).verdict == "conforms"


@pytest.mark.slow  # The quick run has the catalogue's own faults, planted, and those in Node.
@each(implementations.FAULTY)
def test_faulty(subject):
    result = checked(subject.op, subject.function)
    if not result.findings:
        result = checked(subject.op, subject.function, quick=False)
    assert result.verdict == "faulty" and not result.passes
    if subject.name in NAMED:
        assert result.findings[0].cause in NAMED[subject.name]


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
@pytest.mark.parametrize("file", sorted(NODE.iterdir()), ids=lambda file: file.name)
def test_node(vsem, file):
    report = vsem("check", "--quick", "--format=json", file).json
    verdicts = {op["verdict"] for op in report["ops"].values()}
    assert verdicts == {"conforms" if file.stem == "sound" else "faulty"}
