"""Find the words whose use changed most between two corpora.

Each corpus gets vectors from PPMI and an SVD, over the words that are frequent in both. The spaces
are aligned, and a word's drift is 1 − the cosine of its two vectors. Its noise is its drift between
random halves of each corpus. A word is listed if its drift exceeds that by more than chance.

example:
  vsem drift sample/texts/early sample/texts/late
"""

import argparse

from vsem_ref.cli import options, shared
from vsem_ref.cli.progress import progress


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_periods(parser)
    meaning = "show this word, and not the top ones; may repeat"
    parser.add_argument("--word", action="append", default=[], help=meaning)
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    comparison = options.comparison(args)
    asked = list(map(comparison.find, args.word))
    with progress("SVD") as watch:
        before, after = comparison.vectors(watch)
    with progress("controls") as watch:
        changes = comparison.changes(before, after, asked, args.k, watch)
    return shared.show(args, changes)
