"""Solve "A is to A* as B is to what?", without the three words themselves.

example:
  vsem analogy glove.bin man king woman
"""

import argparse

from vsem_ref.cli import shared
from vsem_ref.formulas.neighbours import analogy, analogy_3cosmul


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_vectors(parser)
    parser.add_argument("words", nargs=3, metavar="WORD", help="A, A* and B")
    parser.add_argument(
        "--method",
        choices=["raw", "unit", "3cosmul"],
        default="raw",
        help="a* − a + b on the vectors as given (raw) or on unit vectors, or 3CosMul",
    )
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    vectors = shared.load_vectors(args)
    a, a_star, b = (shared.look_up(word, vectors) for word in args.words)
    if args.method == "3cosmul":
        ranking = analogy_3cosmul(vectors, a, a_star, b, args.k)
    else:
        ranking = analogy(vectors, a, a_star, b, args.k, normalise=args.method == "unit")
    return shared.show(args, [{"word": word, "score": score} for word, score in ranking])
