"""What every test shares: seeded, quick Hypothesis runs, the real data, and the command."""

import gc
import json
import subprocess
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import tests.data
from tests.data import ROOT
from vsem_ref.cli.main import LISTS_BETWEEN_COLLECTIONS

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
gc.set_threshold(LISTS_BETWEEN_COLLECTIONS)  # as in the command


class RealData:
    def __truediv__(self, name):
        return tests.data.real(name)


@pytest.fixture(scope="session")
def data():
    """The real data, as in `data / "sotu"`. A test is skipped when it reaches for a missing set."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tests.data, "stop", pytest.skip)
        yield RealData()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def vsem(tmp_path, monkeypatch):
    """Runs the command as a user would, in an empty folder that is also the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    # Without cached bytecode, compiling the package would take most of each run.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)

    def run(*args, stdin=""):
        command = [sys.executable, "-m", "vsem_ref", *map(str, args)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert 'vsem_ref/cli/main.py", line' not in done.stderr, done.stderr  # no traceback
        return Outcome(done.returncode, done.stdout, done.stderr)

    return run
