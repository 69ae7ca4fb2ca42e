"""Turn a corpus into word vectors.

lsa, ppmi-svd, sgns and cbow give dense vectors in word2vec format, binary for a name in .bin.
tfidf and ppmi give sparse ones, as lines of word, context and weight. `vsem neighbours` reads both.

examples:
  vsem embed sample/texts sample/words.vec
  vsem embed sample/texts sample/lsa.vec --method lsa --dimension 20
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.cli.progress import progress
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output
from vsem_ref.files.vectors.dense import write_vectors
from vsem_ref.files.vectors.sparse import write_sparse
from vsem_ref.workflows.data import embed


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("output", help="the file to write, or - for standard output")
    options.add_embedding(parser, [*embed.SPARSE, *embed.FACTORISED, *embed.TRAINED])
    options.add_tf(parser)
    options.add_pmi(parser)
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    check_output(args.output, args.corpus, replaces=earlier.is_vectors)
    settings, corpus = options.embedding(args), options.corpus(args)
    if args.method in embed.SPARSE:
        rows = embed.sparse(corpus, settings)
        write_sparse(args.output, rows)
        return shared.show(args, {"words": len(rows), "output": args.output})
    schedule = {}
    if args.method in embed.FACTORISED:
        with progress("SVD") as watch:
            vectors = embed.factorised(corpus, settings, watch)
    else:
        with progress("training") as watch:
            vectors, epochs, rate = embed.trained(corpus, settings, lambda done, _: watch(done))
        schedule = {"epochs": epochs, "rate": rate}
    write_vectors(args.output, vectors)
    size = {"words": len(vectors), "dimension": len(next(iter(vectors.values())))}
    return shared.show(args, {**size, **schedule, "output": args.output})
