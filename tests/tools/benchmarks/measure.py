"""Timing a function, and a process."""

import os
import subprocess
import sys
import time
import timeit
import tracemalloc

from tests.data import ROOT

VSEM = [sys.executable, "-m", "vsem_ref"]
# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


def timed(function):
    """The result, and the best time of a call in about a second of trying."""
    start = time.perf_counter()
    result = function()
    first = time.perf_counter() - start
    if first > 2:
        return result, first
    calls = max(1, int(0.2 / first))
    return result, min(timeit.repeat(function, number=calls, repeat=4)) / calls


def allocated(function):
    """Peak megabytes allocated by a call."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def process(command, status=0):
    """Seconds, the best of three if it is quick, and peak megabytes."""
    runs = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 2:
        launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
        done = subprocess.run(
            launch, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
        )
        seconds, megabytes, code = map(float, done.stdout.split())
        assert code == status, done.stderr
        runs.append((seconds, megabytes))
    return min(runs)


def duration(seconds):
    size, name = next(
        pair
        for pair in [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]
        if seconds >= pair[0] or pair[1] == "µs"
    )
    return f"{seconds / size:.3g} {name}"


def row(*cells, header=False):
    print(
        "| " + " | ".join(map(str, cells)) + " |" + ("\n|" + " --- |" * len(cells)) * header,
        flush=True,
    )
