"""Score vectors on rated pairs of words (Spearman's ρ) or on analogies (accuracy by section).

Letter case is ignored, items with an unknown word are skipped, and analogies use unit vectors.

examples:
  vsem evaluate sample/words.vec sample/analogies.txt
  vsem evaluate sample/words.vec sample/ratings.tsv
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.cli.progress import progress
from vsem_ref.files.benchmarks import Ratings, read_benchmark
from vsem_ref.workflows.data.evaluate import accuracy, agreement


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_vectors(parser)
    add = parser.add_argument
    add("dataset", help="lines of `word word rating`, or of `a a* b answer`")
    add("--score-column", metavar="COLUMN", help="the ratings' heading, or their number from 1")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    benchmark = read_benchmark(args.dataset, args.score_column)
    vectors = options.vectors(args)
    if isinstance(benchmark, Ratings):
        return shared.show(args, agreement(vectors, benchmark))
    with progress("analogies") as watch:
        result = accuracy(vectors, benchmark, watch)
    return shared.show(args, result)
