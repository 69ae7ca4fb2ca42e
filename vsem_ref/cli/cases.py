"""Print the cases as JSON lines, for a test suite of your own.

Each has id, op, args, expected and purpose. Where one number suffices, `tolerance` is the absolute
error allowed in float64. Without it, `expected` is one right answer among many, or holds null for a
number that has no value.

example:
  vsem cases --op cosine > cosine.jsonl
"""

import argparse
import json

from vsem_ref.oracle import ops
from vsem_ref.oracle.compare import leaves
from vsem_ref.oracle.reports import portable
from vsem_ref.oracle.theory import Theory


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--op", action="append", default=[], help="only this op; may repeat")
    parser.add_argument("--seed", type=int, default=0, help="for the generated cases (0)")


def run(args: argparse.Namespace) -> int:
    for op in [ops.find(name, "--op") for name in args.op or ops.NAMES]:
        theory = Theory(op, op.defaults())
        for case in op.cases(args.seed):
            expected = theory.expect(case)
            assert expected
            line: dict[str, object] = {"id": case.id, "op": op.name, "args": case.args}
            line |= {"expected": portable(expected.value), "purpose": case.purpose}
            if not (op.assess or expected.verify or expected.undefined):
                line["tolerance"] = theory.tolerance.allows(max(leaves(expected.slack), default=0))
            print(json.dumps(line))
    return 0
