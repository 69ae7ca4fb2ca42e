"""Remove a bias direction from vectors, as Bolukbasi and others do, and save them at length 1.

Lists are given as for `vsem bias`. This hides less than it seems to: see spec/bias.md.

example:
  vsem debias sample/words.vec sample/fair.vec --pairs she:he --keep anna,john --equalise queen:king
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output
from vsem_ref.workflows.data.bias import remove


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_vectors(parser)
    add = parser.add_argument
    add("output", help="the file to write, or - for standard output")
    add("--pairs", required=True, help="the pairs that define the direction; not neutralised")
    add("--keep", metavar="WORDS", help="other words that keep their part along it")
    add("--equalise", metavar="PAIRS", help="pairs to set equally far from every neutral word")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    inputs = filter(None, [args.vectors, args.pairs, args.keep, args.equalise])
    check_output(args.output, *inputs, replaces=earlier.is_vectors)
    vectors = options.vectors(args)
    return shared.show(args, remove(vectors, args.output, args.pairs, args.keep, args.equalise))
