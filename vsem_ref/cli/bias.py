"""Measure bias: how far some words lean towards one side of some pairs.

A list is `a,b,c`, a file with an entry on each line, a JSON file, or FILE.json#NAME. With
--against, it also runs WEAT: do WORDS lean to the pairs' first members more than those do?

examples:
  vsem bias sample/words.vec sample/jobs.txt --pairs sample/pairs.txt
  vsem bias sample/words.vec nurse,teacher --against engineer,pilot --pairs she:he,her:his
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.workflows.data.bias import measure


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("targets", metavar="WORDS", help="words that ought to be neutral")
    parser.add_argument("--pairs", required=True, help="the pairs that define the direction")
    parser.add_argument("--against", metavar="WORDS", help="WEAT's second list of targets")
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    vectors = options.vectors(args)
    return shared.show(args, measure(vectors, args.targets, args.pairs, args.against, args.k))
