"""Print the cases as JSON lines, for a test suite of your own.

Each has id, op, args, purpose and expected: under the default conventions in float64, or under
those of --config and --assume. Where one number suffices, `tolerance` is the absolute error
allowed. spec/protocol.md has the other fields, such as the bounds where many answers are right.

examples:
  vsem cases --op cosine > cosine.jsonl
  vsem cases --op svd --assume precision=float32 --quick
"""

import argparse
import json
import os
import warnings

from vsem_ref import catalogue
from vsem_ref.cli import implementation
from vsem_ref.workflows import config, export, own_cases
from vsem_ref.workflows.check import Plan


def configure(parser: argparse.ArgumentParser) -> None:
    implementation.add_case_options(parser)
    parser.add_argument("--config", metavar="FILE", help="export under its conventions")
    implementation.add_assume(parser)


def run(args: argparse.Namespace) -> int:
    for name in args.op:
        catalogue.find(name, "--op")
    pinned = implementation.assuming(_named_config(args.config), args)
    own = own_cases.read([*pinned.case_files, *args.cases])
    plan = Plan(pinned, seed=args.seed, quick=args.quick, own=own)
    for name in args.op or catalogue.NAMES:
        for line in export.lines(catalogue.find(name), plan):
            print(json.dumps(line, allow_nan=False), flush=True)
    return 0


def _named_config(path: str | None) -> config.Config:
    """A suite that names none counts on the defaults, in whichever folder it runs."""
    if path:
        return config.read(path)
    if os.path.exists(config.DEFAULT):
        warnings.warn(
            f"{config.DEFAULT} is not read without --config {config.DEFAULT}", stacklevel=1
        )
    return config.Config({})
