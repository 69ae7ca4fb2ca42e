"""The options that `check` and `fuzz` share: what to start, and how to report on it."""

import argparse
import glob
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from vsem_ref import catalogue
from vsem_ref.adapters import Target
from vsem_ref.cli.progress import progress
from vsem_ref.files.output import check_output, replacing
from vsem_ref.oracle import reports
from vsem_ref.oracle.judging import settings
from vsem_ref.oracle.judging.results import Report
from vsem_ref.oracle.reports import table
from vsem_ref.workflows import config, own_cases, pinning
from vsem_ref.workflows.check import Plan
from vsem_ref.workflows.targets import Launch, check_command, check_each, check_target


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e9:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {text}")
    return float(text)


def add_report_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=table.FORMATS, default="text")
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
    meaning = "write the conventions and the call found to the config, and judge by them"
    parser.add_argument("--pin", action="store_true", help=meaning)


def add_assume(parser: argparse.ArgumentParser) -> None:
    meaning = "a convention of one --op; may repeat"
    parser.add_argument("--assume", action="append", default=[], metavar="KEY=VALUE", help=meaning)


def add_case_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--op", action="append", default=[], help="only this op; may repeat")
    add("--quick", action="store_true", help="leave out the large cases")
    add("--seed", type=int, default=0, help="for the generated cases (0)")
    add(
        "--cases",
        action="append",
        default=[],
        metavar="FILE",
        help="further cases, as JSON lines with op and args; may repeat",
    )


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "target",
        nargs="*",
        metavar="TARGET",
        help="FILE, FILE:NAME, MODULE:NAME, a library, or -- COMMAND",
    )
    add("--function", default="", metavar="NAME", help="the code to check in each FILE")
    add_case_options(parser)
    add("--call", metavar="LINE", help="how to call it, as a report shows that, for one --op")
    add(
        "--as-submission",
        action="store_true",
        help="as for several targets: what it declares or declines does not excuse it",
    )
    add_report_options(parser)
    add(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help="for every reply (20; a first call 120; a large case 300)",
    )
    add("--python", metavar="PATH", help="the interpreter for a Python file")


def read_config(args: argparse.Namespace, inputs: list[str]) -> config.Config:
    path = args.config or config.DEFAULT
    if args.output:
        check_output(args.output, path, *inputs)
    may_be_absent = not args.config or getattr(args, "pin", False)
    with failure_reported(args):
        is_absent = may_be_absent and not os.path.exists(path)
        found = config.Config({}) if is_absent else config.read(path)
        tolerate = config.tolerated(args.tolerate, "--tolerate")
    if args.output:
        check_output(args.output, *found.case_files)
    return found._replace(tolerate=[*found.tolerate, *tolerate])


def assuming(pinned: config.Config, args: argparse.Namespace) -> config.Config:
    if args.assume and len(args.op) != 1:
        raise ValueError("--assume needs exactly one --op")
    for assumption in args.assume:
        pinned = pinned.assuming(catalogue.find(args.op[0]), _setting(assumption), "--assume")
    return pinned


def _setting(assumption: str) -> dict[str, str | float]:
    key, _, text = assumption.partition("=")
    try:
        return {key: float(text)}
    except ValueError:
        return {key: text}


def conduct(args: argparse.Namespace, job: Callable[[Plan], list[Report]]) -> int:
    """Do a job with the plan that the options make, and publish its reports."""
    if "--" not in args.typed:
        args.target = [found for target in args.target for found in _expanded(target)]
    pinned = read_config(args, [*args.cases, *(Target.of(name).source for name in args.target)])
    with failure_reported(args):
        found = job(_plan(args, pinned))
    return publish(found, args)


def _expanded(text: str) -> list[str]:
    """The shells of Windows leave a * for the program to expand."""
    target = Target.of(text)
    if "*" not in target.source or os.path.exists(target.source):
        return [text]
    found = [str(target._replace(source=file)) for file in sorted(glob.glob(target.source))]
    return found or [text]


def _plan(args: argparse.Namespace, pinned: config.Config) -> Plan:
    for name in args.op:
        catalogue.find(name, "--op")
    if args.call and len(args.op) != 1:
        raise ValueError("--call needs exactly one --op")
    return Plan(
        pinned,
        args.op,
        args.seed,
        args.quick,
        progress=progress,
        call=config.binding(args.call, "--call") if args.call else None,
        as_submission=args.as_submission or is_a_class(args),
        own=own_cases.read([*pinned.case_files, *args.cases]),
    )


def is_a_class(args: argparse.Namespace) -> bool:
    return len(args.target) > 1 and "--" not in args.typed


def pin(report: Report, earlier: config.Config, args: argparse.Namespace) -> None:
    pins = {}
    for result in report.results:
        pins[result.op] = settings.pin(result, earlier.of(result.op))
        # A call that never got a right answer may not be the one that the mended code needs.
        if pins[result.op] and result.call and result.failed < result.compared:
            pins[result.op]["call"] = result.call
    if any(pins.values()):
        pinning.write(args.config or config.DEFAULT, pins)


def checked(args: argparse.Namespace, plan: Plan, options: Sequence[str] = ()) -> list[Report]:
    """A report for each target. `options` are those that a re-run needs beyond the shared ones."""
    if not args.target:
        raise ValueError("name a FILE, a FILE:NAME or a library, or end with -- COMMAND [ARG…]")
    given = {key: getattr(args, key) for key in ("config", "timeout", "seed", "python")}
    again = [*options, *(f"--{key}={value}" for key, value in given.items() if value)]
    again += [f"--cases={path}" for path in args.cases]
    launch = Launch(
        args.python, args.timeout, [*again, "--as-submission"] if plan.as_submission else again
    )
    if "--" in args.typed:
        argv = args.typed[args.typed.index("--") + 1 :]
        if len(args.target) > len(argv):
            raise ValueError(f"check either {args.target[0]} or the command after --, not both")
        if args.function or args.call or args.as_submission:
            raise ValueError("--function, --call and --as-submission are not for a command")
        return [check_command(argv, launch, plan)]
    targets = [t._replace(name=t.name or args.function) for t in map(Target.of, args.target)]
    if is_a_class(args):
        return check_each(targets, launch, plan)
    return [check_target(targets[0], launch, plan)]


def publish(found: Sequence[Report], args: argparse.Namespace) -> int:
    _write(found, args)
    if table.status(found) == 2:
        print("vsem: nothing was checked, as no case could be compared", file=sys.stderr)
    return table.status(found)


@contextmanager
def failure_reported(args: argparse.Namespace) -> Iterator[None]:
    """CI looks for a report whatever happens, and would take an earlier one for this run's."""
    try:
        yield
    except BaseException as error:
        targets = vars(args).get("target", [])
        names = targets if targets and is_a_class(args) else [" ".join(targets) or "vsem"]
        why = str(error) if isinstance(error, Exception) else ""
        unchecked = [Report(name, [], error=why or "The run was stopped.") for name in names]
        if args.output or args.format == "junit":
            with suppress(OSError):  # The first error is the one to tell.
                _write(unchecked, args)
        raise


def _write(found: Sequence[Report], args: argparse.Namespace) -> None:
    if len(found) == 1 and args.format in reports.FORMATS:
        text = reports.FORMATS[args.format](found[0])
    else:
        text = table.FORMATS[args.format](found)
    if args.output:
        with replacing(args.output) as file:
            file.write(text.encode())
    else:
        print(text, end="")
