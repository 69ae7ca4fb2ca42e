"""Judge an implementation on each op that it offers, and say why it is wrong.

The status is 0 if every op conforms, 1 if one does not, and 2 if nothing could be checked.

examples:
  vsem check mine.py              functions named after ops, such as cosine(v, w)
  vsem check --pin sklearn        a ready adapter; keep its conventions in vsem.toml
  vsem check -- ./mine --serve    any program that speaks the protocol
"""

import argparse
import contextlib

from vsem_ref.cli import implementation
from vsem_ref.oracle import config, ops
from vsem_ref.oracle.run import check, pinned


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_options(parser)
    add = parser.add_argument
    implementation.add_pin(parser)
    add("--case", help="only this case of one --op: its id, or its arguments as JSON")
    add(
        "--assume",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a convention of one --op",
    )


def run(args: argparse.Namespace) -> int:
    if (args.case or args.assume) and len(args.op) != 1:
        raise ValueError("--case and --assume need exactly one --op")
    if args.case and args.pin:
        raise ValueError("--pin needs all the cases, so it cannot go with --case")
    settings = implementation.settings(args, args.target)
    for assumption in args.assume:
        key, _, value = assumption.partition("=")
        with contextlib.suppress(ValueError):
            value = float(value)
        old = settings.get(args.op[0], config.NO_SETTINGS)
        new = ops.find(args.op[0], "--op").checked({key: value}, "--assume")
        settings[args.op[0]] = old._replace(conventions=old.conventions | new)
    with implementation.started(args) as (command, declared, report):
        report.results = check(command.ask, declared, settings, args.op, args.seed, args.case)
    report.command[:0] = [f"--assume={assumption}" for assumption in args.assume]
    if args.pin and (changes := pinned(report.results, settings)):
        config.pin(args.config or implementation.DEFAULT_CONFIG, changes)
    return implementation.publish(report, args)
