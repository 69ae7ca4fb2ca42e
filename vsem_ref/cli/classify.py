"""Train a classifier on labelled text, and test it on every fifth row.

The file has a label and a text in each row, with tabs or as CSV. Ratings on both sides of 0 count
by their sign. It uses Naive Bayes, or with --vectors logistic regression on the mean word vector.

example:
  vsem classify sample/reviews.tsv --predict "such a stale, bland pie"
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.cli.progress import progress
from vsem_ref.files.labelled import read_labelled
from vsem_ref.workflows.data.classify import classify


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("examples", help="the labelled text, or - for standard input")
    add("--label-column", metavar="COLUMN", help="the labels' heading, or their number from 1")
    add("--text-column", metavar="COLUMN", help="the same for the texts")
    options.add_vectors(parser, "--vectors")
    options.add_tokens(parser)
    add("--predict", action="append", default=[], metavar="TEXT", help="label this; may repeat")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    data = read_labelled(args.examples, args.label_column, args.text_column)
    vectors = options.vectors(args) if args.vectors else None
    with progress("training") as watch:
        trial = classify(data, args.predict, args.tokens, vectors, watch)
    return shared.show(args, trial)
