"""The options that several data commands have, and the inputs that they name."""

import argparse

from vsem_ref.cli.progress import progress
from vsem_ref.cli.shared import count, count_up_to
from vsem_ref.files.vectors.dense import Vectors, read_vectors
from vsem_ref.files.vectors.rows import MAX_DIMENSION
from vsem_ref.formulas.tfidf import Tf
from vsem_ref.workflows.data import decades, drift, embed, spaces
from vsem_ref.workflows.data.corpus import Corpus

CORPUS = "a folder of text files, a file with a document on each line, or - for standard input"
MOST_EPOCHS, MOST_NEGATIVES = 100_000, 1000  # Each is far beyond any that has been of use.


def add_corpus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", help=CORPUS)
    add_tokens(parser)


def add_tokens(parser: argparse.ArgumentParser) -> None:
    meaning = "what counts as a token in the lower-cased text, in place of words in any script"
    parser.add_argument("--tokens", metavar="REGEX", help=meaning)


def corpus(args: argparse.Namespace) -> Corpus:
    return Corpus.read(args.corpus, args.tokens)


def add_tf(parser: argparse.ArgumentParser) -> None:
    meaning = "log10(count + 1) as in the notes, or the raw count as on the slides (log)"
    parser.add_argument("--tf", choices=spaces.TF, default="log", help=meaning)


def tf(args: argparse.Namespace) -> Tf:
    return spaces.TF[args.tf]


def add_pmi(parser: argparse.ArgumentParser) -> None:
    meaning = "from the table's sums, or from counts of tokens as on the slides (table)"
    parser.add_argument("--pmi", choices=["table", "tokens"], default="table", help=meaning)


def add_vectors(parser: argparse.ArgumentParser, name: str = "vectors") -> None:
    add = parser.add_argument
    add(name, help="a word2vec, GloVe or fastText file")
    add("--limit", type=count, metavar="N", help="read only the first N words")
    add("--encoding", default="utf-8", help="of the words in the file (utf-8)")


def vectors(args: argparse.Namespace) -> Vectors:
    try:
        return read_vectors(args.vectors, args.limit, args.encoding)
    except LookupError:
        raise ValueError(f"there is no encoding {args.encoding!r}") from None


def add_embedding(parser: argparse.ArgumentParser, methods: list[str]) -> None:
    add = parser.add_argument
    add("--method", choices=methods, help="(%(default)s)")
    add("--dimension", type=count_up_to(MAX_DIMENSION), help="of dense vectors (%(default)s)")
    add("--window", type=count, help="words on each side (%(default)s)")
    add("--min-count", type=count, help="leave out rarer words (%(default)s)")
    add("--alpha", type=float, help=f"smoothing of contexts and negatives ({spaces.ALPHA})")
    add("--negatives", type=count_up_to(MOST_NEGATIVES), help="for each example (%(default)s)")
    add("--epochs", type=count_up_to(MOST_EPOCHS), help="passes (3, and more for a small corpus)")
    add("--rate", type=float, help="the learning rate at the start (by the corpus and the method)")
    add("--subsample", type=float, help="the threshold; 0 keeps every token (%(default)s)")
    add("--seed", type=int, help="(%(default)s)")
    parser.set_defaults(**embed.Settings()._asdict())


def embedding(args: argparse.Namespace) -> embed.Settings:
    settings = embed.Settings._make(getattr(args, name) for name in embed.Settings._fields)
    embed.check(settings)
    return settings


def add_periods(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("before", help=CORPUS)
    add("after", help="the later corpus")
    add_tokens(parser)
    add("--dimension", type=count, help="(%(default)s)")
    add("--window", type=count, help="words on each side (%(default)s)")
    add("--min-count", type=count, help="in each corpus (%(default)s)")
    parser.set_defaults(**drift.Settings()._asdict())


def comparison(args: argparse.Namespace) -> drift.Comparison:
    before, after = (Corpus.read(path, args.tokens) for path in (args.before, args.after))
    settings = drift.Settings(args.dimension, args.window, args.min_count)
    return drift.Comparison(before.sentences_by_document(), after.sentences_by_document(), settings)


def add_decades(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", help="a folder of text files, whose names start with their years")
    add("targets", metavar="WORDS", help="words that ought to be neutral")
    add("--pairs", required=True, help="the pairs that define the two groups")
    add_tokens(parser)
    add("--years", type=count, help="in a period (%(default)s)")
    add("--window", type=count, help="words on each side (%(default)s)")
    add("--min-count", type=count, help="in each period (%(default)s)")
    parser.set_defaults(**decades.Settings()._asdict())


def history(args: argparse.Namespace) -> decades.History:
    settings = decades.Settings(args.years, args.window, args.min_count)
    with progress("shuffling") as watch:
        return decades.history(corpus(args), args.targets, args.pairs, settings, watch)
