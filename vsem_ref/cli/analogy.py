"""Solve "A is to A* as B is to what?", without the three words themselves.

example:
  vsem analogy sample/words.vec man king woman -k 3
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.workflows.data.similarity import solve


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("words", nargs=3, metavar="WORD", help="A, A* and B")
    parser.add_argument(
        "--method",
        choices=["raw", "unit", "3cosmul"],
        default="raw",
        help="a* − a + b on the vectors as given (raw) or on unit vectors, or 3CosMul",
    )
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    ranking = solve(options.vectors(args), args.words, args.method, args.k)
    return shared.show(args, [{"word": word, "score": score} for word, score in ranking])
