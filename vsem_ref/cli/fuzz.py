"""Run the usual check, then let Hypothesis search for a failing input for a given time.

example:
  vsem fuzz --op cosine --seconds 30 mine.py
"""

import argparse

from vsem_ref.cli import implementation, shared
from vsem_ref.oracle.run import check


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_options(parser)
    parser.add_argument(
        "--seconds", type=implementation.seconds, default=10, help="for all the ops together (10)"
    )


def run(args: argparse.Namespace) -> int:
    with shared.needing("fuzz"):
        from vsem_ref.oracle.fuzz import explorer

    settings = implementation.settings(args, args.target)
    with implementation.started(args) as (command, declared, report):
        explore = explorer(command.ask, args.seconds / len(args.op or declared), args.seed)
        report.results = check(command.ask, declared, settings, args.op, args.seed, explore=explore)
    return implementation.publish(report, args)
