"""Work a formula by hand: the formula, the numbers put in, each value on the way, and the result.

Without arguments it works the lecture's example. They are JSON, as in `vsem cases` and in reports.

examples:
  vsem explain ppmi
  vsem explain cosine '{"v": [3, 4], "w": [4, 3]}'
"""

import argparse

from vsem_ref import catalogue
from vsem_ref.adapters.host import plain
from vsem_ref.cli import shared
from vsem_ref.files.output import printable
from vsem_ref.teaching import workings
from vsem_ref.workflows.check import read_arguments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("op", choices=workings.WORKINGS)
    parser.add_argument("arguments", nargs="?", help="as a JSON object")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    work, example = workings.WORKINGS[args.op]
    op = catalogue.find(args.op)
    given = read_arguments(op, args.arguments) if args.arguments else example
    op.reference(**given)  # It names what is wrong with them.
    steps = list(work(**given))
    if args.format == "json":
        rows = [step._asdict() | {"value": plain(step.value)} for step in steps]
        return shared.show(args, {"formula": work.__doc__, "args": given, "steps": rows})
    print(work.__doc__, end="\n\n")
    width = max((len(step.name) for step in steps), default=0)
    for name, working, value in steps:
        print(
            printable(
                " = ".join(filter(None, [f"  {name:<{width}}", working, workings.figure(value)]))
            )
        )
    return 0
