"""The options that `check` and `fuzz` share: what to start, and how to report on it."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from vsem_ref import adapters, catalogue
from vsem_ref.cli.progress import progress
from vsem_ref.files.output import check_output, replacing
from vsem_ref.oracle import reports
from vsem_ref.oracle.calling.command import Command
from vsem_ref.oracle.calling.process import tail
from vsem_ref.oracle.calling.subject import Offer
from vsem_ref.oracle.judging import settings
from vsem_ref.oracle.judging.results import Report
from vsem_ref.workflows import config, pinning
from vsem_ref.workflows.check import Plan, offers_in


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e9:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {text}")
    return float(text)


def add_report_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=reports.FORMATS, default="text")
    add("--output", metavar="FILE", help="write the report here")
    add("--config", metavar="FILE", help=f"conventions and known failures ({config.DEFAULT})")
    add(
        "--tolerate",
        action="append",
        default=[],
        metavar="X",
        help="let a kind of finding (edge, size, state) or a cause pass; may repeat",
    )


def add_pin(parser: argparse.ArgumentParser) -> None:
    meaning = "write the conventions found to the config, and judge by them"
    parser.add_argument("--pin", action="store_true", help=meaning)


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="*", metavar="TARGET", help="FILE.py, FILE.js, a library, or -- COMMAND")
    add("--op", action="append", default=[], help="only this op; may repeat")
    add_report_options(parser)
    add(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help="for every reply (20; a first call 120; a large case 300)",
    )
    add("--quick", action="store_true", help="leave out the large cases")
    add("--seed", type=int, default=0, help="for the generated cases (0)")
    add("--python", metavar="PATH", help="the interpreter for a Python file")


def read_config(args: argparse.Namespace, inputs: list[str]) -> config.Config:
    path = args.config or config.DEFAULT
    if args.output:
        check_output(args.output, path, *inputs)
    may_be_absent = not args.config or getattr(args, "pin", False)
    found = config.Config({}) if may_be_absent and not os.path.exists(path) else config.read(path)
    tolerate = config.tolerated(args.tolerate, "--tolerate")
    return found._replace(tolerate=[*found.tolerate, *tolerate])


def plan(args: argparse.Namespace) -> Plan:
    return Plan(read_config(args, args.target), args.op, args.seed, args.quick, progress=progress)


def pin(report: Report, earlier: config.Config, args: argparse.Namespace) -> None:
    pins = {result.op: settings.pin(result, earlier.of(result.op)) for result in report.results}
    if any(pins.values()):
        pinning.write(args.config or config.DEFAULT, pins)


@contextmanager
def started(args: argparse.Namespace) -> Iterator[tuple[Command, dict[str, Offer], Report]]:
    """The running implementation, the ops that it offers, and a report to fill."""
    for name in args.op:
        catalogue.find(name, "--op")
    is_command = "--" in args.typed
    if not args.target or (len(args.target) > 1 and not is_command):
        raise ValueError("name one FILE.py, FILE.js or library, or end with -- COMMAND [ARG…]")
    if is_command:
        argv = args.typed[args.typed.index("--") + 1 :]
        if len(args.target) > len(argv):
            raise ValueError(f"check either {args.target[0]} or the command after --, not both")
    else:
        argv = adapters.command_for(args.target[0], list(catalogue.NAMES), args.python)
    given = {key: getattr(args, key) for key in ("config", "timeout", "seed", "python")}
    again = [f"--{key}={value}" for key, value in given.items() if value]
    for ending in signal.SIGTERM, signal.SIGHUP:  # Leave by way of `finally`.
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    command = Command(argv, args.timeout, is_ours=not is_command)
    try:
        hello = command.start()
        offers = offers_in(hello)
        assert isinstance(hello, dict)
        name = str(hello.get("name") or args.target[0])[:200]
        report = Report(name, [], again + (["--", *argv] if is_command else args.target))
        yield command, offers, report
    finally:
        command.stop()
    report.stderr, report.noise = tail(command.output.stderr), tail(command.output.noise)


def publish(report: Report, args: argparse.Namespace) -> int:
    text = reports.FORMATS[args.format](report)
    if args.output:
        with replacing(args.output) as file:
            file.write(text.encode())
    else:
        print(text, end="")
    if report.status == 2:
        print("vsem: nothing was checked, as no case could be compared", file=sys.stderr)
    return report.status
