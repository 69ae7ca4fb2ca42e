"""Measure bias: how far some words lean towards one side of some pairs.

A list is `a,b,c`, a file with an entry on each line, a JSON file, or FILE.json#NAME. With
--against, it also runs WEAT: do WORDS lean to the pairs' first members more than those do?

examples:
  vsem bias glove.bin nurse,engineer,poet --pairs she:he,woman:man
  vsem bias glove.bin home,family,children --against office,salary,career --pairs she:he,her:his
"""

import argparse
from typing import Any

from vsem_ref.cli import shared
from vsem_ref.formulas.bias import bias_direction, direct_bias, relative_norm_distance
from vsem_ref.formulas.vectors import cosine
from vsem_ref.formulas.weat import weat, weat_p_value


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_vectors(parser)
    parser.add_argument("targets", metavar="WORDS", help="words that ought to be neutral")
    parser.add_argument("--pairs", required=True, help="the pairs that define the direction")
    parser.add_argument("--against", metavar="WORDS", help="WEAT's second list of targets")
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    vectors = shared.load_vectors(args)
    pairs = shared.known_entries(args.pairs, vectors, size=2)
    first, second = ([vectors[pair[side]] for pair in pairs] for side in (0, 1))
    words = {word: vectors[word] for word in shared.known_words(args.targets, vectors)}
    targets, direction = list(words.values()), bias_direction(list(zip(first, second)))
    result: dict[str, Any] = {
        "direct_bias": direct_bias(targets, direction),
        "relative_norm_distance": relative_norm_distance(targets, first, second),
    }
    if args.against:
        others = [vectors[word] for word in shared.known_words(args.against, vectors)]
        result["weat_effect_size"] = weat(targets, others, first, second)
        result["weat_p_value"] = weat_p_value(targets, others, first, second)
    leans = sorted(((cosine(v, direction), w) for w, v in words.items()), key=lambda x: -abs(x[0]))
    result["words"] = [
        {"word": w, "cosine": x, "leans_to": pairs[0][x < 0] if abs(x) > 1e-6 else "neither"}
        for x, w in leans[: args.k]
    ]
    return shared.show(args, result)
