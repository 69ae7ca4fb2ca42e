"""What strict mypy refuses in the catalogue."""

import re

import pytest

from tests.data import ROOT

MISTAKES = """
from vsem_ref.catalogue.cosine.model import Steps
from vsem_ref.oracle.definition import Verdict
Steps(finish=abs)
Steps(finnish=abs)
Steps(finish=lambda x, y, z: "x")
Verdict.CONFROMS
"""


def test_a_misspelt_or_misshapen_step(monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(ROOT)
    said, _, _ = api.run(["--strict", "--config-file=", "-c", MISTAKES])
    assert set(re.findall(r"<string>:(\d+): error", said)) == {"5", "6", "7"}
