"""Remove a bias direction from vectors, as Bolukbasi and others do, and save them at length 1.

Lists are given as for `vsem bias`. This hides less than it seems to: see spec/bias.md.

example:
  vsem debias glove.bin fair.bin --pairs she:he,woman:man --keep mother,father --equalise king:queen
"""

import argparse

from vsem_ref.cli import shared
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output
from vsem_ref.files.vectors import write_vectors
from vsem_ref.formulas.bias import bias_direction, debias


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_vectors(parser)
    add = parser.add_argument
    add("output", help="the file to write")
    add(
        "--pairs",
        required=True,
        help="the pairs that define the direction; they are not neutralised",
    )
    add("--keep", metavar="WORDS", help="other words that keep their part along it")
    add("--equalise", metavar="PAIRS", help="pairs to set equally far from every neutral word")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    check_output(
        args.output,
        args.vectors,
        args.pairs,
        args.keep or "",
        args.equalise or "",
        replaces=earlier.is_vectors,
    )
    vectors = shared.load_vectors(args)
    pairs = shared.known_entries(args.pairs, vectors, size=2)
    equal = shared.known_entries(args.equalise, vectors, size=2) if args.equalise else []
    keep = {word for pair in pairs + equal for word in pair}
    keep.update(shared.known_words(args.keep, vectors) if args.keep else ())
    direction = bias_direction([[vectors[word] for word in pair] for pair in pairs])
    write_vectors(args.output, debias(vectors, direction, keep, equal))
    return shared.show(
        args,
        {
            "neutralised": len(vectors) - len(keep),
            "equalised_pairs": len(equal),
            "output": args.output,
        },
    )
