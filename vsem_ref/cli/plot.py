"""Draw a picture, as PNG, SVG or PDF. `vsem plot KIND --help` has each kind's arguments.

examples:
  vsem plot words sample/words.vec --analogy man king woman queen -o sample/words.png
  vsem plot faces sample/words.vec spinach chard ongchoi cows sheep goats -o sample/faces.png
  vsem plot table sample/texts the broadcast radio seed -o sample/table.png
  vsem plot spectrum sample/texts -o sample/spectrum.png
  vsem plot loss sample/texts/early --epochs 1 --dimension 10 -o sample/loss.png
  vsem plot drift sample/texts/early sample/texts/late broadcast -o sample/drift.png
  vsem plot decades sample/texts engineer,pilot,mechanic --pairs she:he,her:his -o sample/jobs.png
"""

import argparse
import os
from collections.abc import Callable
from functools import partial

from vsem_ref.cli import options, shared
from vsem_ref.cli.progress import progress, say
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output
from vsem_ref.formulas.drift import align
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.workflows.data import charts, embed
from vsem_ref.workflows.data.lookup import Lexicon

with shared.needing("plot"):
    from matplotlib.figure import Figure

    from vsem_ref.teaching import pictures

Drawing = Callable[[], Figure]

INPUTS = "vectors", "corpus", "before", "after", "targets", "pairs"
MOST_WORDS = 200  # More cannot be read in one picture.
NEIGHBOURS = 7  # of a drifting word, in each period


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True, metavar="KIND")

    def kind(
        name: str, prepare: Callable[[argparse.Namespace], Drawing]
    ) -> argparse.ArgumentParser:
        sub = kinds.add_parser(name, help=prepare.__doc__, description=prepare.__doc__)
        meaning = "ending in .png, .svg or .pdf, or - for SVG on standard output"
        sub.add_argument("-o", "--output", required=True, metavar="FILE", help=meaning)
        sub.set_defaults(prepare=prepare, shown=[])
        return sub

    words = kind("words", _words)
    options.add_vectors(words)
    words.add_argument("shown", nargs="*", metavar="WORD")
    words.add_argument(
        "--analogy",
        nargs=4,
        action="append",
        default=[],
        metavar="WORD",
        help="a parallelogram: A, A*, B and B*",
    )

    faces = kind("faces", _faces)
    options.add_vectors(faces)
    faces.add_argument("shown", nargs="+", metavar="WORD")

    table = kind("table", _table)
    options.add_corpus(table)
    table.add_argument("shown", nargs="+", metavar="WORD")
    table.add_argument("--method", choices=embed.SPARSE, help="(%(default)s)")
    table.add_argument("--window", type=shared.count, help="for ppmi (%(default)s)")
    options.add_tf(table)
    options.add_pmi(table)
    table.set_defaults(**embed.Settings(method="tfidf", min_count=1)._asdict())

    spectrum = kind("spectrum", _spectrum)
    options.add_corpus(spectrum)
    spectrum.add_argument("-k", type=shared.count, default=20, help="how many values (20)")
    options.add_tf(spectrum)

    loss = kind("loss", _loss)
    options.add_corpus(loss)
    options.add_embedding(loss, list(embed.TRAINED))

    drift = kind("drift", _drift)
    options.add_periods(drift)
    drift.add_argument("word")

    options.add_decades(kind("decades", _decades))


def run(args: argparse.Namespace) -> int:
    ending = ".svg" if args.output == "-" else os.path.splitext(args.output)[1].lower()
    if ending not in (".png", ".svg", ".pdf"):
        raise ValueError(f"{args.output}: the name must end in .png, .svg or .pdf")
    if len(args.shown) > MOST_WORDS:
        raise ValueError(f"a picture holds up to {MOST_WORDS} words")
    inputs = [vars(args)[name] for name in INPUTS if name in args]
    check_output(args.output, *inputs, replaces=earlier.is_picture)
    if warnings := pictures.save(args.prepare(args), args.output, ending.removeprefix(".")):
        say(warnings[0])  # The rest are of the same kind, such as one for each missing letter.
    return 0


def _words(args: argparse.Namespace) -> Drawing:
    """words in two dimensions, with analogies as parallelograms"""
    vectors = options.vectors(args)
    find = Lexicon(vectors).find
    single, *analogies = (list(map(find, group)) for group in [args.shown, *args.analogy])
    shown = {word: vectors[word] for group in [single, *analogies] for word in group}
    return partial(pictures.words, shown, analogies)


def _faces(args: argparse.Namespace) -> Drawing:
    """vectors as Chernoff faces"""
    vectors = options.vectors(args)
    find = Lexicon(vectors).find
    return partial(pictures.faces, {word: vectors[find(word)] for word in args.shown})


def _table(args: argparse.Namespace) -> Drawing:
    """counts beside their tf-idf or PPMI, in the words' main documents or contexts"""
    excerpt = charts.counts_and_weights(options.corpus(args), args.shown, options.embedding(args))
    return partial(pictures.heat_maps, *excerpt)


def _spectrum(args: argparse.Namespace) -> Drawing:
    """the singular values of a corpus's tf-idf matrix"""
    with progress("SVD") as watch:
        values = charts.singular_values(options.corpus(args), args.k, options.tf(args), watch)
    return partial(pictures.spectrum, values)


def _loss(args: argparse.Namespace) -> Drawing:
    """the loss while word2vec trains"""
    with progress("training") as watch:
        losses = charts.loss_by_epoch(options.corpus(args), options.embedding(args), watch)
    return partial(pictures.loss, losses)


def _drift(args: argparse.Namespace) -> Drawing:
    """a word's move between two corpora, among its old and new neighbours"""
    comparison = options.comparison(args)
    word = comparison.find(args.word)
    with progress("SVD") as watch:
        before, after = comparison.vectors(watch)
    aligned = align(before, after)
    old, new = (
        {other: space[other] for other, _ in neighbours(space, word, NEIGHBOURS)}
        for space in (aligned, after)
    )
    return partial(pictures.drift, word, aligned[word], after[word], old, new)


def _decades(args: argparse.Namespace) -> Drawing:
    """a bias in each decade, beside what chance gives"""
    return partial(pictures.decades, options.history(args))
