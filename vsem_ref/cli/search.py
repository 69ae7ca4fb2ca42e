"""Rank a corpus's documents by their tf-idf cosine with a query.

example:
  vsem search sample/texts ongchoi garlic -k 3
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.workflows.data.retrieval import search


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("query", nargs="+", metavar="WORD")
    options.add_tf(parser)
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    hits = search(options.corpus(args), " ".join(args.query), args.k, options.tf(args))
    return shared.show(args, hits)
