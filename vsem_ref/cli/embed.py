"""Turn a corpus into word vectors.

lsa, ppmi-svd, sgns and cbow give dense vectors in word2vec format, binary for a name in .bin.
tfidf and ppmi give sparse ones, as lines of word, context and weight. `vsem neighbours` reads both.

example:
  vsem embed plays/ plays.vec --method lsa --dimension 20
"""

import argparse
from collections.abc import Callable, Mapping

from vsem_ref.cli import shared
from vsem_ref.cli.progress import forewarn, progress
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output
from vsem_ref.files.sparse import write_sparse
from vsem_ref.files.text import read_corpus
from vsem_ref.files.vectors import MAX_DIMENSION, write_vectors
from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Table
from vsem_ref.formulas.training import sgns_train
from vsem_ref.formulas.vectors import Embedding
from vsem_ref.workflows import spaces


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", help=shared.CORPUS)
    parser.add_argument("output", help="the file to write")
    parser.add_argument(
        "--method",
        choices=["tfidf", "ppmi", "lsa", "ppmi-svd", "sgns", "cbow"],
        default="sgns",
        help="(sgns)",
    )
    add_settings(parser)
    shared.add_format(parser)


def add_settings(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument, shared.count
    add("--dimension", type=count, default=50, help="of dense vectors (50)")
    add("--window", type=count, default=2, help="words on each side (2)")
    add("--min-count", type=count, default=5, help="leave out rarer words (5)")
    add("--alpha", type=float, default=0.75, help="smoothing of contexts and negatives (0.75)")
    add("--negatives", type=count, default=5, help="for each example (5)")
    add("--epochs", type=count, default=3, help="passes over the corpus (3)")
    add("--rate", type=float, default=0.05, help="the learning rate at the start (0.05)")
    add("--subsample", type=float, default=1e-3, help="the threshold; 0 keeps every token (0.001)")
    add("--seed", type=int, default=0, help="(0)")


def run(args: argparse.Namespace) -> int:
    check_output(args.output, args.corpus, replaces=earlier.is_vectors)
    checks.integer("--dimension", args.dimension, 1, MAX_DIMENSION)
    texts = read_corpus(args.corpus)
    if args.method in ("tfidf", "ppmi"):
        write_sparse(args.output, rows := sparse(args, texts))
        return shared.show(args, {"words": len(rows), "output": args.output})
    write_vectors(args.output, vectors := dense(args, texts))
    dimension = len(next(iter(vectors.values())))
    return shared.show(args, {"words": len(vectors), "dimension": dimension, "output": args.output})


def sparse(args: argparse.Namespace, texts: Mapping[str, str]) -> Table:
    units = (spaces.documents_of if args.method == "tfidf" else spaces.sentences_of)(texts)
    words = list(spaces.frequent(units, args.min_count))
    if args.method == "tfidf":
        return spaces.tfidf_rows(dict(zip(texts, units)), words)
    return spaces.ppmi_rows(units, words, args.window, args.alpha)


def dense(args: argparse.Namespace, texts: Mapping[str, str]) -> Embedding:
    advice, d = "raise --min-count or lower --dimension to shorten it", args.dimension
    if args.method in ("sgns", "cbow"):
        return train(args, texts)
    if args.method == "lsa":
        documents = spaces.documents_of(texts)
        words = list(spaces.frequent(documents, args.min_count))
        forewarn(spaces.effort(list(map(set, documents)), d), advice)
        with progress("SVD") as watch:
            return spaces.lsa_vectors(documents, words, d, watch)
    rows = sparse(args, texts)
    forewarn(spaces.effort(rows.values(), d), advice)
    with progress("SVD") as watch:
        return spaces.reduced(rows, d, watch)


def train(
    args: argparse.Namespace,
    texts: Mapping[str, str],
    record: Callable[[float, float], None] | None = None,
) -> Embedding:
    sentences, cbow = spaces.sentences_of(texts), args.method == "cbow"
    spaces.frequent(sentences, args.min_count)
    steps = args.epochs * sum(
        len(s) * (1 if cbow else min(args.window + 1, len(s))) for s in sentences
    )
    forewarn(
        steps * (args.dimension + 10) * 2 * (args.negatives + 2),
        "lower --epochs or --dimension, or train with gensim",
    )
    with progress("training") as update:

        def watch(done: float, loss: float) -> None:
            update(done)
            if record:
                record(done, loss)

        settings = (
            args.dimension,
            args.window,
            args.negatives,
            args.alpha,
            args.epochs,
            args.rate,
            args.seed,
        )
        return sgns_train(
            sentences,
            *settings,
            cbow=cbow,
            min_count=args.min_count,
            subsample=args.subsample or None,
            dynamic_window=True,
            watch=watch,
        ).inputs
