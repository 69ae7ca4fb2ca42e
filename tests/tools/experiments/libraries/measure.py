"""Checking one library. Its report is kept, so that the others need not be run again."""

import json
import sys
import tempfile
from pathlib import Path

from tests.tools.experiments.libraries import places

REPORTS = places.HOME / "reports"


def check(launch, env, *options):
    command = sys.executable, "-m", "vsem_ref", "check", "--format=json", *options, *launch.target
    return json.loads(places.run(*command, statuses=(0, 1), env=env))["ops"]


def measure(name, launch, seeds):
    """A library that differs must conform once it is pinned, and on other cases."""
    with tempfile.TemporaryDirectory() as folder, launch.server as env:
        config = Path(folder, "vsem.toml")
        ops = check(launch, env)
        for op, result in ops.items():
            only = [] if f"--op={op}" in launch.target else [f"--op={op}"]
            if result["verdict"] == "differs":
                config.write_text(_pins(op, result["conventions"]))
                pinned = check(launch, env, *only, f"--config={config}", "--seed=1")
                result["pinned"] = pinned[op]["verdict"]
            result["other_seeds"] = [
                check(launch, env, *only, f"--seed={seed}")[op]["verdict"]
                for seed in range(1, seeds)
            ]
    REPORTS.mkdir(exist_ok=True)
    (REPORTS / f"{name}.json").write_text(json.dumps({"version": launch.version, "ops": ops}))


def _pins(op, conventions):
    lines = [f"{key} = {json.dumps(value)}" for key, value in conventions.items()]
    return "\n".join([f"[{op}]", *lines])


def saved(name):
    file = REPORTS / f"{name}.json"
    return json.loads(file.read_bytes()) if file.exists() else None
