"""Print the cases as JSON lines, for a test suite of your own.

Each has id, op, args, expected and purpose. Where one number suffices, `tolerance` is the absolute
error allowed in float64. Without it, `expected` is one right answer among many, or holds null for a
number that has no value.

example:
  vsem cases --op cosine > cosine.jsonl
"""

import argparse
import json

from vsem_ref import catalogue
from vsem_ref.oracle.definition import Op, StatisticalOp, Trial, listing
from vsem_ref.oracle.definition.values import finite
from vsem_ref.oracle.judging.theory import Theory
from vsem_ref.oracle.reports.as_json import portable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--op", action="append", default=[], help="only this op; may repeat")
    parser.add_argument("--seed", type=int, default=0, help="for the generated cases (0)")


def run(args: argparse.Namespace) -> int:
    for op in [catalogue.find(name, "--op") for name in args.op or catalogue.NAMES]:
        for case in listing.cases(op, args.seed):
            line = {"id": case.id, "op": op.name, "args": case.args, "purpose": case.purpose}
            rest: dict[str, object] = {}
            if isinstance(op, StatisticalOp):
                rest["expected"] = op.optimum(case.args)
            elif isinstance(op, Op):
                theory = Theory(op, op.defaults)
                expected = theory.expected(Trial(case, None))
                rest["expected"] = portable(expected.value)
                if not (expected.holds or expected.undefined):
                    slack = max(finite(expected.slack), default=0)
                    rest["tolerance"] = theory.tolerance.allows(slack)
            print(json.dumps(line | rest))
    return 0
