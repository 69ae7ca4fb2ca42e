"""The CPU time and the memory of a function, and of a process."""

import os
import subprocess
import sys
import time
import timeit
import tracemalloc
from functools import partial
from typing import NamedTuple

from tests.data import ROOT

VSEM = [sys.executable, "-m", "vsem_ref"]
RUNS = 5  # Other work on the machine only ever adds time, so the least of these counts.
ENOUGH = 4  # seconds, after which a job is not run again
SHORTEST = 0.05  # seconds that are timed at once; a quicker function is called many times
# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float  # of CPU time, with that of its children
    megabytes: float  # at the peak of the largest process

    def __str__(self):
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def side_by_side(*functions):
    """Each function's result and its least time. They take turns, so that load hits all alike."""
    results, timers, times = [], [], []
    for function in functions:
        start = time.process_time()
        results.append(function())
        times.append(time.process_time() - start)
        timers.append(partial(_time_of_one, function, calls=int(SHORTEST / times[-1]) + 1))
    for _ in range(min(RUNS, int(2 * ENOUGH / max(times)))):
        times = [min(least, timer()) for least, timer in zip(times, timers)]
    return results, times


def _time_of_one(function, calls):
    # timeit turns the garbage collector off, which users do not.
    timer = timeit.Timer(function, "import gc; gc.enable()", timer=time.process_time)
    return timer.timeit(calls) / calls


def allocated(function):
    """Peak megabytes allocated by a call."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def once(command, status=0):
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(launch, input="", capture_output=True, text=True, env=environment)
    seconds, megabytes, code = map(float, done.stdout.split())
    assert code == status, f"{command}: {done.stderr}"
    return Cost(seconds, megabytes)


def process(command, status=0):
    costs = []
    while len(costs) < RUNS and sum(cost.seconds for cost in costs) < ENOUGH:
        costs.append(once(command, status))
    return min(costs)


def duration(seconds):
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    if seconds < 0.1:
        return f"{seconds * 1e3:.0f} ms"
    return f"{seconds:.2f} s" if seconds < 1 else f"{seconds:.1f} s"


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
