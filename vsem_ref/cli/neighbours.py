"""List the words nearest to a word, by cosine. The vectors may be sparse ones from `vsem embed`.

example:
  vsem neighbours sample/words.vec ongchoi -k 5
"""

import argparse
from itertools import islice

from vsem_ref.cli import options, shared
from vsem_ref.files.vectors.sparse import is_sparse, read_sparse
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.workflows.data.lookup import Lexicon
from vsem_ref.workflows.data.similarity import sparse_neighbours


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("word")
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    if is_sparse(args.vectors):
        rows = dict(islice(read_sparse(args.vectors).items(), args.limit))
        ranking = sparse_neighbours(rows, args.word, args.k)
    else:
        vectors = options.vectors(args)
        ranking = neighbours(vectors, Lexicon(vectors).find(args.word), args.k)
    return shared.show(args, [{"word": word, "cosine": cosine} for word, cosine in ranking])
