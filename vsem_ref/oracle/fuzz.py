"""Searching beyond the usual cases, with Hypothesis. It needs the `fuzz` extra."""

import json
import time
from collections.abc import Callable

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings

from vsem_ref.oracle.judge import Ask
from vsem_ref.oracle.op import Args, Case, Op
from vsem_ref.oracle.theory import Trial
from vsem_ref.strategies import arguments

BATCH = 100
KEPT = 20_000  # answers for each op; past that, only the wrong ones are


def explorer(
    ask: Ask, seconds: float, start: int
) -> Callable[[Op, Callable[[Trial], bool]], list[Trial]]:
    """A function that gathers further trials for an op, until its time is up or one is wrong."""

    def explore(op: Op, is_wrong: Callable[[Trial], bool]) -> list[Trial]:
        trials: list[Trial] = []
        deadline, found, batch = time.monotonic() + seconds, False, 0

        def attempt(args: Args) -> None:
            nonlocal found
            if not found and time.monotonic() < deadline:
                case = Case(f"fuzz-{len(trials) + 1}", "found by fuzzing", args)
                trial = Trial(case, ask(op, args), len(json.dumps(args)))
                found = is_wrong(trial)
                if found or len(trials) < KEPT:
                    trials.append(trial)

        quiet = settings(
            max_examples=BATCH,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        while not found and time.monotonic() < deadline:
            seed(f"{start} {(batch := batch + 1)}")(
                quiet(given(arguments(op.name))(lambda args: attempt(args)))
            )()
        return trials

    return explore
