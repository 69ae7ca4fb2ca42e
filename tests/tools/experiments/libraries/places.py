"""Installing the libraries in .libraries/, and running things there."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import venv
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

from tests.data import ROOT

HERE = Path(__file__).parent
HOME = ROOT / ".libraries"
PYTHON = HOME / "python" / "bin" / "python"
ENVIRONMENT = {
    "PYTHONPATH": str(ROOT),
    "NODE_PATH": str(HOME / "node_modules"),
    "OMP_NUM_THREADS": "1",
    "KERAS_BACKEND": "torch",
    "KERAS_HOME": str(HOME / "keras"),
    "IR_DATASETS_HOME": str(HOME / "ir_datasets"),  # ranx makes this folder when it is imported
    # Nothing is reported to anyone, and nothing is downloaded.
    "ANONYMIZED_TELEMETRY": "False",
    "DO_NOT_TRACK": "1",
    "HAYSTACK_TELEMETRY_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "LANGSMITH_TRACING": "false",
}


CRASHES = -signal.SIGSEGV, -signal.SIGABRT
CLIENT = {"PGHOSTADDR": "", "PGPORT": "5432", "PGUSER": "vsem", "PGDATABASE": "postgres"}


class Absent(Exception):
    """Says what must be installed by hand."""


def run(*command, statuses=(0,), env=None, cwd=HOME, user=None):
    """The output of a command, which must not fail."""
    env = os.environ | ENVIRONMENT | (env or {})
    done = subprocess.run(
        command, cwd=cwd, env=env, user=user, capture_output=True, encoding="utf-8"
    )
    if done.returncode not in statuses:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def prepare():
    HOME.mkdir(exist_ok=True)
    (HOME / ".gitignore").write_text("*\n")
    if not (HOME / "package.json").exists():  # Without it, npm would install further up.
        (HOME / "package.json").write_text("{}\n")


def need(program_or_file, advice):
    if not (shutil.which(program_or_file) or Path(program_or_file).exists()):
        raise Absent(f"there is no {program_or_file}; {advice}")


def from_pypi(*packages):
    """The version of the first package, once all are installed."""
    if not PYTHON.exists():
        venv.create(HOME / "python", with_pip=True)
    names = [package.partition("==")[0] for package in packages]
    if not all(map(_installed, names)):
        run(PYTHON, "-m", "pip", "install", *packages)
    return _installed(names[0]).version.partition("+")[0]


def _installed(name):
    folders = map(str, HOME.glob("python/lib/*/site-packages"))
    return next(iter(metadata.distributions(name=name, path=list(folders))), None)


def from_npm(package):
    need("npm", "install Node.js")
    manifest = HOME / "node_modules" / package / "package.json"
    if not manifest.exists():
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", package)
    return json.loads(manifest.read_bytes())["version"]


def from_conda(folder, *packages):
    """The folder that holds some packages of conda-forge."""
    prefix = HOME / folder
    if not prefix.exists():
        need("micromamba", "see https://mamba.readthedocs.io")
        run("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", *packages)
    return prefix


def conda_version(prefix, package):
    [record] = prefix.glob(f"conda-meta/{package}-[0-9]*.json")
    return json.loads(record.read_bytes())["version"]


def compiled(source, name, *options):
    """A C++ program, which is built again when its source is newer."""
    need("g++", "run `apt-get install g++`")
    need("/usr/include/nlohmann/json.hpp", "run `apt-get install nlohmann-json3-dev`")
    program = HOME / f"{name}-{source.parent.name}-{source.stem}"
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        run("g++", "-std=c++17", "-O1", source, "-o", program, *options)
    return program


@contextmanager
def postgresql(prefix, **variables):
    """A server of our own, on a Unix socket in a private folder. It gives a client's variables."""
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*words):
            run(prefix / "bin" / "pg_ctl", "-D", "data", *words, cwd=folder, user=user)

        control("initdb", "-o", "--username=vsem --no-sync")
        try:
            control("start", "--log=log", "-o", f"-c listen_addresses= -k {folder} -p 5432")
            yield variables | {"PGHOST": folder, **CLIENT}
        finally:
            control("stop", "--mode=fast")
