import io
import sys
from pathlib import Path

import pytest

from tests.conftest import Outcome
from vsem_ref.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """As the fixture `vsem`, but in this process, which is far quicker."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=""):
        stream = io.BufferedReader(io.BytesIO(stdin.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        return Outcome(main(list(map(str, args))), *capsys.readouterr())

    return run


@pytest.fixture
def glove(data):
    return data / "vectors" / "glove.6B.50d.top20000.bin"


@pytest.fixture
def plane(run):
    Path("v.txt").write_text("she 1 0 1\nhe -1 0 1\nnurse 3 4 0\nPilot -4 3 0\n$\x1b[2J$ 1 1 1\n")
    return "v.txt"
