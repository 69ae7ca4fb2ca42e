"""Judge an implementation on each op that it offers, and say why it is wrong.

The status is 0 if every op conforms, 1 if one does not, and 2 if nothing could be checked.

examples:
  vsem check search.py:similarity    a function as it is; also in a notebook or JavaScript
  vsem check sklearn.feature_extraction.text:TfidfVectorizer
  vsem check --op cooccurrence homework/*.ipynb --function build_matrix    a row for each
  vsem check mine.py                 functions named after ops, such as cosine(v, w)
  vsem check --pin sklearn           a ready adapter; keep its conventions in vsem.toml
  vsem check -- ./mine --serve       any program that speaks the protocol
"""

import argparse
from dataclasses import replace
from functools import partial

from vsem_ref.cli import implementation
from vsem_ref.oracle.judging.results import Report
from vsem_ref.workflows.check import Plan


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_options(parser)
    implementation.add_pin(parser)
    parser.add_argument(
        "--case",
        action="append",
        default=[],
        help="only this case of one --op, by its id or as JSON; may repeat",
    )
    implementation.add_assume(parser)


def run(args: argparse.Namespace) -> int:
    return implementation.conduct(args, partial(_check, args))


def _check(args: argparse.Namespace, plan: Plan) -> list[Report]:
    if args.case and len(args.op) != 1:
        raise ValueError("--case needs exactly one --op")
    if args.case and args.pin:
        raise ValueError("--pin needs all the cases, so it cannot go with --case")
    if args.pin and implementation.is_a_class(args):
        raise ValueError("--pin takes one target: pin your own solution, and then check the rest")
    config = implementation.assuming(plan.config, args)
    again = [f"--assume={assumption}" for assumption in args.assume]
    reports = implementation.checked(args, replace(plan, config=config, only=args.case), again)
    if args.pin:
        implementation.pin(reports[0], config, args)
    return reports
