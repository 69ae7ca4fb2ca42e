import io
import sys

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
