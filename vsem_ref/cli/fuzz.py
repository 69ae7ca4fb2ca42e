"""Run the usual check, then let Hypothesis search for a failing input for a given time.

example:
  vsem fuzz --op cosine --seconds 30 mine.py
"""

import argparse
from dataclasses import replace
from functools import partial

from vsem_ref.cli import implementation, shared
from vsem_ref.oracle.judging.results import Report
from vsem_ref.workflows.check import Examiner, Plan


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_options(parser)
    parser.add_argument(
        "--seconds", type=implementation.seconds, default=10, help="for all the ops together (10)"
    )


def run(args: argparse.Namespace) -> int:
    return implementation.conduct(args, partial(_fuzz, args))


def _fuzz(args: argparse.Namespace, plan: Plan) -> list[Report]:
    with shared.needing("fuzz"):
        from vsem_ref.workflows.fuzz import examine_and_search

    def examiner(count: int) -> Examiner:
        return partial(examine_and_search, args.seconds / count, args.seed, args.quick)

    return implementation.checked(args, replace(plan, examiner=examiner))
