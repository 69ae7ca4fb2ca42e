"""Starting what the user names, and checking it: a file, some code, a library or a command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from vsem_ref import adapters, catalogue
from vsem_ref.adapters import Target
from vsem_ref.catalogue import hints
from vsem_ref.files.output import command_line
from vsem_ref.oracle.binding.hints import ops_named
from vsem_ref.oracle.calling.command import Command
from vsem_ref.oracle.calling.process import tail
from vsem_ref.oracle.calling.subject import Subject
from vsem_ref.oracle.definition import Args
from vsem_ref.oracle.judging.results import Report
from vsem_ref.workflows.check import Plan, check, offers_in
from vsem_ref.workflows.submissions import Submission, unchecked

MOST_LISTED = 12  # functions of a file that has no op


class Launch(NamedTuple):
    """How the code is run."""

    python: str | None = None
    timeout: float | None = None
    options: Sequence[str] = ()  # of the command line, which a re-run needs too


def check_command(argv: Sequence[str], launch: Launch, plan: Plan) -> Report:
    report = Report(argv[0], [], [*launch.options, "--", *argv])
    with _running(Command(argv, launch.timeout), report) as (command, hello):
        report.results = check(command, offers_in(hello, plan), plan)
    return report


def check_target(target: Target, launch: Launch, plan: Plan) -> Report:
    from vsem_ref.workflows.binding import Binder  # A command does not wait for this import.

    argv = adapters.command_for(str(target), catalogue.NAMES, launch.python)
    report = Report(str(target), [], [*launch.options, str(target)])
    with _running(Command(argv, launch.timeout, is_ours=True), report) as (command, hello):
        if target.name or plan.as_submission:
            report.implementation = str(target)
        offered = [*hello["code"], *hello["lacking"]]
        if not target.name and not any(op in offered for op in plan.ops or catalogue.NAMES):
            raise ValueError(_no_op_in(target, hello["definitions"], launch, plan))
        submission = Submission(command)
        subject: Subject = submission if plan.as_submission else command
        if target.is_ready and not plan.as_submission:
            report.results = check(subject, offers_in(hello, plan), plan)
        else:
            report.results = Binder(subject, hello, target.name, plan).check()
        submission.object_to_declines(report.results)
    return report


def check_each(targets: Sequence[Target], launch: Launch, plan: Plan) -> list[Report]:
    """One that cannot be checked has a report that says why."""
    reports = []
    for target in targets:
        try:
            reports.append(check_target(target, launch, plan))
        except Exception as error:  # Whatever one does, the rest get their rows.
            reports.append(unchecked(str(target), str(error), plan))
    return reports


@contextmanager
def _running(command: Command, report: Report) -> Iterator[tuple[Command, Args]]:
    try:
        hello = _hello(command)
        hello = hello if isinstance(hello, dict) else {}
        report.implementation = str(hello.get("name") or report.implementation)[:200]
        yield command, hello
    finally:
        command.stop()
    report.stderr, report.noise = tail(command.output.stderr), tail(command.output.noise)


def _hello(command: Command) -> object:
    """Our hosts say in their last line why they cannot serve the code."""
    try:
        return command.start()
    except ValueError:
        if why := tail(command.output.stderr, lines=1).partition("unusable: ")[2]:
            raise ValueError(why) from None
        raise


def _no_op_in(target: Target, definitions: Sequence[str], launch: Launch, plan: Plan) -> str:
    wanted = " or ".join(plan.ops) or "after an op"
    if target.is_ready or not definitions:
        ops = "" if plan.ops else f"; the ops are {', '.join(catalogue.NAMES)}"
        return f"{target} has no function named {wanted}{ops}"
    every = {op: hints.of(op) for op in catalogue.NAMES}
    likeliest = sorted(definitions, key=lambda name: not ops_named(name, every))
    options = [*(f"--op={op}" for op in plan.ops), *launch.options]
    commands = [
        command_line(["vsem", "check", *options, f"{target}:{name}"])
        for name in likeliest[:MOST_LISTED]
    ]
    return "\n  ".join(
        [f"{target} has no function named {wanted}. Name the one to check:", *commands]
    )
