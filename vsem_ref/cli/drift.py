"""Find the words whose use changed most between two corpora.

Each corpus gets vectors from PPMI and an SVD, over the words that are frequent in both. The spaces
are aligned, and a word's drift is 1 − the cosine of its two vectors.

example:
  vsem drift before-1900/ after-1945/ --word energy
"""

import argparse
from typing import NamedTuple

from vsem_ref.cli import shared
from vsem_ref.cli.progress import forewarn, progress
from vsem_ref.files.text import read_corpus
from vsem_ref.formulas.drift import drift
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.formulas.vectors import Embedding
from vsem_ref.workflows import spaces


class Periods(NamedTuple):
    before: Embedding
    after: Embedding
    words: list[str]  # those that were asked for


def configure(parser: argparse.ArgumentParser) -> None:
    add_periods(parser)
    parser.add_argument(
        "--word",
        action="append",
        default=[],
        help="show this word, and not the top ones; may repeat",
    )
    shared.add_format(parser, top=True)


def add_periods(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("before", help=shared.CORPUS)
    add("after", help="the later corpus")
    add("--dimension", type=shared.count, default=20, help="(20)")
    add("--window", type=shared.count, default=4, help="words on each side (4)")
    add("--min-count", type=shared.count, default=20, help="in each corpus (20)")


def periods(args: argparse.Namespace, asked: list[str]) -> Periods:
    corpora = [spaces.sentences_of(read_corpus(path)) for path in (args.before, args.after)]
    first, second = (spaces.frequent(corpus, args.min_count) for corpus in corpora)
    words = [word for word in first if word in second]
    if len(words) < 3 * args.dimension:
        raise ValueError(
            f"only {len(words)} words occur {args.min_count} times in both corpora,"
            f" too few to align {args.dimension} dimensions; lower --min-count or --dimension"
        )
    try:
        asked = [shared.look_up(word, words) for word in asked]
    except ValueError as error:
        raise ValueError(
            f"among the words that reach --min-count in both corpora, {error}"
        ) from None
    tables = [spaces.ppmi_rows(corpus, words, args.window, 0.75) for corpus in corpora]
    forewarn(
        sum(spaces.effort(table.values(), args.dimension) for table in tables), "raise --min-count"
    )
    with progress("SVD") as update:
        before = spaces.reduced(tables[0], args.dimension, lambda done: update(done / 2))
        after = spaces.reduced(tables[1], args.dimension, lambda done: update((1 + done) / 2))
    return Periods(before, after, asked)


def run(args: argparse.Namespace) -> int:
    before, after, asked = periods(args, args.word)
    moved = drift(before, after)
    if alone := [word for word in asked if word not in moved]:
        raise ValueError(f"{alone[0]!r} has no contexts in one of the corpora")
    rank = {word: i for i, word in enumerate(sorted(moved, key=lambda word: -moved[word]), 1)}
    rows = [
        {"word": word, "drift": moved[word], "rank": rank[word]}
        | {
            name: [w for w, _ in neighbours(space, word, 3)]
            for name, space in [("before", before), ("after", after)]
        }
        for word in asked or list(rank)[: args.k]
    ]
    return shared.show(args, {"compared": len(moved), "words": rows})
