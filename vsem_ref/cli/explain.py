"""Work a formula by hand: the formula, the numbers put in, each value on the way, and the result.

Without arguments it works an exam question or an example. Arguments are a JSON object, as in
reports and in `vsem cases`. They take these forms, where those in brackets may be left out:

  cosine      v, w [words]
  tfidf       documents
              count, document_frequency, documents (here their number)
  pmi, ppmi   counts [alpha, base, rows, columns]
              joint, word, context [base, words]              as probabilities
              together, word, context, tokens [base, words]   as counts in a corpus
  svd         matrix, k [rows]
  sgns_loss   target, positive, negatives [words]
  sgns_step   inputs, outputs, target, positive, negatives, rate [words]

`alpha` is 1 and `base` is 2 unless given; "e" gives the natural logarithm. `words`, `rows` and
`columns` are lists of labels. For SGNS, `words` names the target, the positive and each negative.

examples:
  vsem explain ppmi
  vsem explain cosine '{"v": [3, 4], "w": [4, 3], "words": ["cat", "dog"]}'
  vsem explain pmi '{"counts": [[442, 2], [5, 1670]], "rows": ["cherry", "digital"]}'
"""

import argparse
import inspect
import json
from collections.abc import Sequence

from vsem_ref.adapters.host import plain
from vsem_ref.cli import shared
from vsem_ref.files.output import printable
from vsem_ref.teaching.exercises import EXERCISES, with_arguments
from vsem_ref.teaching.workings import Step, figure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("op", choices=EXERCISES)
    parser.add_argument("arguments", nargs="?", help="as a JSON object")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    exercise = EXERCISES[args.op]
    if args.arguments is None:
        work = exercise.forms[0]
    else:
        work = with_arguments(args.op, _read(args.op, args.arguments))
    try:
        steps = list(work())
    except OverflowError:
        raise ValueError("these numbers are too large to work by hand") from None
    formula = inspect.getdoc(work.func) or ""
    if args.format == "json":
        rows = [step._asdict() | {"value": plain(step.value)} for step in steps]
        return shared.show(args, {"formula": formula, "args": work.keywords, "steps": rows})
    paragraphs = [formula, _lines(steps)]
    if args.arguments is None:
        paragraphs = [exercise.question, *paragraphs, exercise.answer]
    print(*paragraphs, sep="\n\n")
    return 0


def _read(op: str, text: str) -> dict[str, object]:
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"bad arguments for {op}: they are not JSON: {error}") from None
    if not isinstance(given, dict):
        raise ValueError(f"bad arguments for {op}: they must be a JSON object, in braces")
    return given


def _lines(steps: Sequence[Step]) -> str:
    width = max(len(printable(step.name)) for step in steps)
    lines = []
    for name, working, value in steps:
        parts = [printable(name).ljust(width), working, figure(value)]
        lines.append("  " + " = ".join(filter(None, parts)))
    return "\n".join(lines)
