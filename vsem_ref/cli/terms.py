"""List each document's terms with the highest tf-idf.

example:
  vsem terms sample/texts early/1901-farm.txt -k 5
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.workflows.data.retrieval import top_terms


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument(
        "documents", nargs="*", metavar="DOCUMENT", help="only these: file names, or line numbers"
    )
    options.add_tf(parser)
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    rows = top_terms(options.corpus(args), args.documents, args.k, options.tf(args))
    return shared.show(args, rows)
