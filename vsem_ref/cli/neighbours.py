"""List the words nearest to a word, by cosine. The vectors may be sparse ones from `vsem embed`.

example:
  vsem neighbours glove.bin frog -k 5
"""

import argparse
import os

from vsem_ref.cli import shared
from vsem_ref.files.sparse import is_sparse, read_sparse
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.formulas.vectors import norm


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_vectors(parser)
    parser.add_argument("word")
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    if os.path.isfile(args.vectors) and is_sparse(args.vectors):
        rows = dict(list(read_sparse(args.vectors).items())[: args.limit])
        word = shared.look_up(args.word, rows)
        query = rows[
            word
        ]  # Contexts that it lacks matter only by their length: one column will do.
        vectors = {
            w: [*(row.get(c, 0) for c in query), norm(x for c, x in row.items() if c not in query)]
            for w, row in rows.items()
            if not query.keys().isdisjoint(row)
        }
        ranking = neighbours(vectors, word, args.k)
    else:
        dense = shared.load_vectors(args)
        ranking = neighbours(dense, shared.look_up(args.word, dense), args.k)
    return shared.show(args, [{"word": word, "cosine": cosine} for word, cosine in ranking])
