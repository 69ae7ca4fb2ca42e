"""Score the Divergent Association Task: name ten nouns as different from each other as you can.

The score is 100 × the mean cosine distance among the first seven that have vectors. Scores can be
compared only on the same vectors.

example:
  vsem dat sample/words.vec spinach radio goats crown Tokyo wage jam
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.workflows.data.similarity import divergence


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("answers", nargs="+", metavar="WORD")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    return shared.show(args, divergence(options.vectors(args), args.answers))
