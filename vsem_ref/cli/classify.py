"""Train a classifier on labelled text, and test it on every fifth row.

The file has a label and a text in each row, with tabs or as CSV. Ratings on both sides of 0 count
by their sign. It uses Naive Bayes, or with --vectors logistic regression on the mean word vector.

example:
  vsem classify reviews.tsv --predict "a dull, lifeless film"
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from vsem_ref.cli import shared
from vsem_ref.cli.progress import progress
from vsem_ref.files.datasets import read_labelled
from vsem_ref.formulas.classifiers import bayes_scorer, logistic, logistic_regression
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.documents import document_mean
from vsem_ref.formulas.text import tokenise
from vsem_ref.formulas.vectors import Embedding

MOST_LABELS = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("examples", help="the labelled text, or - for standard input")
    add("--vectors", help="a word2vec, GloVe or fastText file")
    shared.add_vector_options(parser)
    add("--tokens", metavar="REGEX", help="what counts as a token, in place of words in any script")
    add(
        "--predict",
        action="append",
        default=[],
        metavar="TEXT",
        help="label this text too; may repeat",
    )
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    tokens = partial(tokenise, pattern=args.tokens)
    rows = [
        (i, label, tokens(text))
        for i, (label, text) in enumerate(read_labelled(args.examples), 1)
        if label
    ]
    documents, labels = [d for i, _, d in rows if i % 5], [label for i, label, _ in rows if i % 5]
    test = [(label, document) for i, label, document in rows if i % 5 == 0]
    if not test or not 2 <= len(set(labels)) <= MOST_LABELS:
        raise ValueError(
            f"{args.examples}: it needs at least five rows and 2 to {MOST_LABELS} labels,"
            f" but has {len(rows)} and {len(set(labels))}"
        )
    with progress("training") as update:
        scorer = (
            _regression(documents, labels, shared.load_vectors(args), update)
            if args.vectors
            else bayes_scorer(documents, labels)
        )

    def predict(document: Document) -> str:
        scores = scorer(document)
        return max(sorted(scores), key=scores.__getitem__)

    correct, ((commonest, _),) = (
        sum(predict(d) == label for label, d in test),
        Counter(labels).most_common(1),
    )
    result: dict[str, Any] = {
        "trained_on": len(labels),
        "tested_on": len(test),
        "correct": correct,
        "accuracy": correct / len(test),
        "commonest_label_accuracy": sum(label == commonest for label, _ in test) / len(test),
        "predictions": [{"label": predict(tokens(text)), "text": text} for text in args.predict],
    }
    return shared.show(args, result)


def _regression(
    documents: Sequence[Document],
    labels: Sequence[str],
    vectors: Embedding,
    update: Callable[[float], None],
) -> Callable[[Document], dict[str, float]]:
    """One regression for each label against the rest. Of two labels, one is enough."""
    features, names, weights = (
        [document_mean(d, vectors) for d in documents],
        sorted(set(labels)),
        {},
    )
    for name in names[: 1 if len(names) == 2 else None]:
        weights[name] = logistic_regression(
            features, [int(label == name) for label in labels], tolerance=1e-5
        )
        update(len(weights) / len(names))

    def scores(document: Document) -> dict[str, float]:
        mean = document_mean(document, vectors)
        return {name: logistic(weights[name], mean) if name in weights else 0.5 for name in names}

    return scores
