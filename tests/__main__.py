"""`python -m tests`: install what the tests need into .venv, then run ruff, mypy and pytest.

Further arguments go to pytest.
"""

import os
import subprocess
import sys
import venv

from tests.data import ROOT

HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STEPS = [
    ["pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[test]"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy", "--strict"],
    ["pytest", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:]],
]

if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True)
    for step in STEPS:
        print("$", *step, flush=True)
        if status := subprocess.call([PYTHON, "-m", *step], cwd=ROOT):
            sys.exit(status)
