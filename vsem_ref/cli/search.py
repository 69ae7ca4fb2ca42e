"""Rank a corpus's documents by their tf-idf cosine with a query.

example:
  vsem search plays/ ghost poison revenge
"""

import argparse
from itertools import chain

from vsem_ref.cli import shared
from vsem_ref.files.text import read_corpus
from vsem_ref.formulas.retrieval import searcher
from vsem_ref.formulas.text import tokenise
from vsem_ref.workflows import spaces


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", help=shared.CORPUS)
    parser.add_argument("query", nargs="+", metavar="WORD")
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    texts, query = read_corpus(args.corpus), tokenise(" ".join(args.query))
    documents, names = spaces.documents_of(texts), list(texts)
    vocabulary = dict.fromkeys(chain(*documents))
    for word in dict.fromkeys(query):
        try:
            shared.look_up(word, vocabulary)
        except ValueError as error:
            shared.say(str(error))
    rows = [
        {
            "document": names[i],
            "cosine": score,
            "start": " ".join(texts[names[i]][:200].split())[:50],
        }
        for i, score in searcher(documents)(query)[: args.k]
        if score
    ]
    if not rows:
        shared.say("no document matches: the query's words are in none of them, or in all")
    return shared.show(args, rows)
