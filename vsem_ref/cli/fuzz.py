"""Run the usual check, then let Hypothesis search for a failing input for a given time.

example:
  vsem fuzz --op cosine --seconds 30 mine.py
"""

import argparse
from dataclasses import replace
from functools import partial

from vsem_ref.cli import implementation, shared
from vsem_ref.workflows.check import check


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_options(parser)
    parser.add_argument(
        "--seconds", type=implementation.seconds, default=10, help="for all the ops together (10)"
    )


def run(args: argparse.Namespace) -> int:
    with shared.needing("fuzz"):
        from vsem_ref.workflows.fuzz import examine_and_search

    plan = implementation.plan(args)
    with implementation.started(args) as (command, offers, report):
        seconds = args.seconds / len(args.op or offers)
        examine = partial(examine_and_search, seconds, args.seed, args.quick)
        report.results = check(command, offers, replace(plan, examine=examine))
    return implementation.publish(report, args)
