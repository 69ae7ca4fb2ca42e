"""Score the Divergent Association Task: name ten nouns as different from each other as you can.

The score is 100 × the mean cosine distance among the first seven that have vectors. Scores can be
compared only on the same vectors.

example:
  vsem dat glove.bin cat justice volcano spoon algebra whisper passport
"""

import argparse

from vsem_ref.cli import shared
from vsem_ref.formulas.evaluation import dat, dat_words


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_vectors(parser)
    parser.add_argument("answers", nargs="+", metavar="WORD")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    vectors = shared.load_vectors(args)
    for answer in args.answers:
        try:
            if not dat_words([answer], vectors):
                shared.look_up(answer, vectors)
        except ValueError as error:
            shared.say(str(error))
    words = dat_words(args.answers, vectors)[:7]
    return shared.show(args, {"score": dat([vectors[word] for word in words]), "words": words})
