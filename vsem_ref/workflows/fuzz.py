"""Searching beyond the usual cases, with Hypothesis. It needs the `fuzz` extra."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings

from vsem_ref.oracle.calling.subject import Asker
from vsem_ref.oracle.definition import Args, BaseOp, Case, Loss, Op, listing
from vsem_ref.oracle.examine import conclude, examine
from vsem_ref.oracle.judging.collect import Answers, Watcher, collect
from vsem_ref.oracle.judging.results import Result
from vsem_ref.oracle.judging.theory import Theory
from vsem_ref.strategies import arguments

BATCH = 100  # small inputs from Hypothesis, between two rounds of large ones
QUIET = settings(
    max_examples=BATCH,
    database=None,
    deadline=None,
    derandomize=False,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


def examine_and_search(
    seconds: float, start: int, quick: bool, asker: Asker, cases: Sequence[Case], watch: Watcher
) -> Result:
    """The usual check and, if that finds nothing, a search until one answer is wrong."""
    op, result = asker.op, examine(asker, cases, watch)
    if not isinstance(op, Op) or result.findings or result.doubts:
        return result
    fitting, deadline = op.defaults | result.conventions, time.monotonic() + seconds
    for case in _further_cases(op, start, quick):
        if time.monotonic() > deadline:
            break
        trials, stopped = collect(asker, [case])
        if stopped:
            result.doubts.append(stopped)
            break
        answered = [trial for trial in trials if trial.loss is not Loss.UNSUPPORTED]
        if wrong := Theory(op, fitting).failures(answered):
            return conclude(asker, Answers(collect(asker, cases).trials + wrong))
        result.compared += len(answered)
    return result


def _further_cases(op: BaseOp, start: int, quick: bool) -> Iterator[Case]:
    """Small inputs from Hypothesis, in turn with one on each of the op's axes and crossings."""
    random, numbers = Random(start), count(1)
    while True:
        for args in _small_inputs(op, random.getrandbits(32)):
            large = not op.is_small(args)
            yield Case(f"fuzz-{next(numbers)}", "found by fuzzing", args, large, listed=False)
        for axis in op.axes:
            largest = min(axis.small, axis.sizes[-1]) if quick else axis.sizes[-1]
            # Every order of magnitude is as likely as the next.
            size = math.exp(random.uniform(math.log(axis.sizes[0] or 1), math.log(largest)))
            yield listing.on_axis(op, axis, round(size), variation=random.randint(1, 10**6))
        for crossing in () if quick else op.crossings:
            shape = random.choice(crossing.shapes())
            yield listing.on_crossing(op, crossing, shape, variation=random.randint(1, 10**6))


def _small_inputs(op: BaseOp, start: int) -> list[Args]:
    drawn: list[Args] = []

    @seed(start)
    @QUIET
    @given(arguments(op.name))
    def keep(args: Args) -> None:
        drawn.append(args)

    keep()
    return drawn
