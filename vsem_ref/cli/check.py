"""Judge an implementation on each op that it offers, and say why it is wrong.

The status is 0 if every op conforms, 1 if one does not, and 2 if nothing could be checked.

examples:
  vsem check mine.py              functions named after ops, such as cosine(v, w)
  vsem check --pin sklearn        a ready adapter; keep its conventions in vsem.toml
  vsem check -- ./mine --serve    any program that speaks the protocol
"""

import argparse
import contextlib
from dataclasses import replace

from vsem_ref import catalogue
from vsem_ref.cli import implementation
from vsem_ref.oracle.judging.settings import NO_SETTINGS
from vsem_ref.workflows.check import check
from vsem_ref.workflows.config import Config


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_options(parser)
    implementation.add_pin(parser)
    parser.add_argument(
        "--case",
        action="append",
        default=[],
        help="only this case of one --op, by its id or as JSON; may repeat",
    )
    parser.add_argument(
        "--assume",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a convention of one --op; may repeat",
    )


def run(args: argparse.Namespace) -> int:
    if (args.case or args.assume) and len(args.op) != 1:
        raise ValueError("--case and --assume need exactly one --op")
    if args.case and args.pin:
        raise ValueError("--pin needs all the cases, so it cannot go with --case")
    plan = implementation.plan(args)
    config = plan.config
    for assumption in args.assume:
        config = assuming(config, args.op[0], assumption)
    with implementation.started(args) as (command, offers, report):
        report.results = check(command, offers, replace(plan, config=config, only=args.case))
    report.command[:0] = [f"--assume={assumption}" for assumption in args.assume]
    if args.pin:
        implementation.pin(report, config, args)
    return implementation.publish(report, args)


def assuming(config: Config, op: str, assumption: str) -> Config:
    key, _, text = assumption.partition("=")
    value: str | float = text
    with contextlib.suppress(ValueError):
        value = float(text)
    old = config.ops.get(op, NO_SETTINGS)
    new = old.conventions | catalogue.find(op, "--op").read_conventions({key: value}, "--assume")
    return config._replace(ops={**config.ops, op: old._replace(conventions=new)})
