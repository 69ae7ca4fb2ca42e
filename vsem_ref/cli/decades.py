"""Measure a bias in each decade of a corpus, as Garg and others do.

The corpus is a folder whose files' names start with a year, such as 1950-truman.txt. The bias is
above 0 where WORDS lie nearer to the pairs' second words. It is not 0 by chance, so each pair's
uses are also shuffled between its two words. A decade leans if it lies outside all the shuffles,
which one in fifty does by luck. Lists are given as for `vsem bias`.

example:
  vsem decades sample/texts engineer,pilot,mechanic --pairs she:he,her:his
"""

import argparse

from vsem_ref.cli import options, shared


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_decades(parser)
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    return shared.show(args, options.history(args).periods)
