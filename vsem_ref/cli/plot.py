"""Draw a picture, as PNG, SVG or PDF. `vsem plot KIND --help` has each kind's arguments.

examples:
  vsem plot words glove.bin paris rome --analogy man king woman queen -o words.png
  vsem plot faces glove.bin cat dog car truck -o faces.png
  vsem plot table plays/ battle good fool wit -o table.png
  vsem plot spectrum plays/ -o spectrum.png
  vsem plot loss hamlet.txt -o loss.png
  vsem plot drift before-1900/ after-1945/ energy -o drift.png
"""

import argparse
import os
from collections import defaultdict
from typing import Any

from vsem_ref.cli import drift, embed, shared
from vsem_ref.cli.progress import progress
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output
from vsem_ref.files.text import read_corpus
from vsem_ref.formulas.counts import cooccurrence, term_counts
from vsem_ref.formulas.drift import align
from vsem_ref.formulas.lsa import latent_space
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.workflows import spaces

MOST_WORDS, COLUMNS = 200, 12

with shared.needing("plot"):
    from vsem_ref.teaching import pictures


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True, metavar="KIND")

    def kind(draw: Any) -> argparse.ArgumentParser:
        sub = kinds.add_parser(
            draw.__name__.lstrip("_"), help=draw.__doc__, description=draw.__doc__
        )
        sub.add_argument(
            "-o", "--output", required=True, metavar="FILE", help="ending in .png, .svg or .pdf"
        )
        sub.set_defaults(draw=draw)
        return sub

    words, faces, table, spectrum, loss, moved = map(
        kind, [_words, _faces, _table, _spectrum, _loss, _drift]
    )
    for sub in words, faces:
        shared.add_vectors(sub)
    for sub in table, spectrum, loss:
        sub.add_argument("corpus", help=shared.CORPUS)
    for sub in words, faces, table:
        sub.add_argument("shown", nargs="*" if sub is words else "+", metavar="WORD")
    words.add_argument(
        "--analogy",
        nargs=4,
        action="append",
        default=[],
        metavar="WORD",
        help="a parallelogram: A, A*, B and B*",
    )
    table.add_argument("--method", choices=["tfidf", "ppmi"], default="tfidf", help="(tfidf)")
    table.add_argument("--window", type=shared.count, default=2, help="for ppmi (2)")
    spectrum.add_argument("-k", type=shared.count, default=20, help="how many values (20)")
    loss.add_argument("--method", choices=["sgns", "cbow"], default="sgns", help="(sgns)")
    embed.add_settings(loss)
    drift.add_periods(moved)
    moved.add_argument("word")


def run(args: argparse.Namespace) -> int:
    ending = os.path.splitext(args.output)[1].lower()
    if ending not in (".png", ".svg", ".pdf"):
        raise ValueError(f"{args.output}: the name must end in .png, .svg or .pdf")
    if len(getattr(args, "shown", ())) > MOST_WORDS:
        raise ValueError(f"a picture holds up to {MOST_WORDS} words")
    check_output(args.output, replaces=earlier.is_picture)
    for warning in pictures.save(lambda: args.draw(args), args.output, ending[1:])[:1]:
        shared.say(warning)
    return 0


def _words(args: argparse.Namespace) -> Any:
    """words in two dimensions, with analogies as parallelograms"""
    vectors = shared.load_vectors(args)
    single, *analogies = (
        [shared.look_up(w, vectors) for w in group] for group in [args.shown, *args.analogy]
    )
    return pictures.words(
        {w: vectors[w] for group in [single, *analogies] for w in group}, analogies
    )


def _faces(args: argparse.Namespace) -> Any:
    """vectors as Chernoff faces"""
    vectors = shared.load_vectors(args)
    return pictures.faces({w: vectors[shared.look_up(w, vectors)] for w in args.shown})


def _table(args: argparse.Namespace) -> Any:
    """counts beside their tf-idf or PPMI, in the words' main documents or contexts"""
    texts = read_corpus(args.corpus)
    counts: Any = defaultdict(dict)
    if args.method == "ppmi":
        counts = cooccurrence(spaces.sentences_of(texts), args.window)
        weights: Any = sparse_ppmi(counts, alpha=0.75)
    else:
        documents = spaces.documents_of(texts)
        for name, bag in zip(texts, term_counts(documents)):
            for word, count in bag.items():
                counts[word][name] = count
        weights = spaces.tfidf_rows(dict(zip(texts, documents)), list(counts))
    words = [shared.look_up(word, counts) for word in args.shown]
    tops = [
        sorted(table[w], key=table[w].get, reverse=True)
        for w in words
        for table in (counts, weights)
    ]
    columns = list(dict.fromkeys(top[i] for i in range(COLUMNS) for top in tops if i < len(top)))[
        :COLUMNS
    ]
    tables = {
        name: [[table[w].get(c, 0) for c in columns] for w in words]
        for name, table in [
            ("counts", counts),
            ("PPMI" if args.method == "ppmi" else "tf-idf", weights),
        ]
    }
    return pictures.heat_maps(tables, words, [column.removesuffix(".txt") for column in columns])


def _spectrum(args: argparse.Namespace) -> Any:
    """the singular values of a corpus's tf-idf matrix"""
    rows = tfidf(spaces.documents_of(read_corpus(args.corpus)))
    with progress("SVD") as watch:
        s = latent_space(rows, min(args.k, len(rows), len(set[str]().union(*rows))), 1e-4, watch).s
    return pictures.spectrum(s)


def _loss(args: argparse.Namespace) -> Any:
    """the loss while word2vec trains"""
    totals: defaultdict[int, list[float]] = defaultdict(lambda: [0.0, 0])

    def record(done: float, loss: float) -> None:
        totals[int(done * 60)][0] += loss
        totals[int(done * 60)][1] += 1

    embed.train(args, read_corpus(args.corpus), record)
    return pictures.loss(
        {(i + 0.5) / 60 * args.epochs: total / n for i, (total, n) in totals.items()}
    )


def _drift(args: argparse.Namespace) -> Any:
    """a word's move between two corpora, among its old and new neighbours"""
    before, after, (word,) = drift.periods(args, [args.word])
    aligned = align(before, after)
    old, new = ({w: space[w] for w, _ in neighbours(space, word, 7)} for space in (aligned, after))
    return pictures.drift(word, aligned[word], after[word], old, new)
