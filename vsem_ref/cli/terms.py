"""List each document's terms with the highest tf-idf.

example:
  vsem terms plays/ hamlet.txt -k 5
"""

import argparse
import heapq

from vsem_ref.cli import shared
from vsem_ref.files.text import read_corpus
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.workflows import spaces


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", help=shared.CORPUS)
    parser.add_argument(
        "documents", nargs="*", metavar="DOCUMENT", help="only these: file names, or line numbers"
    )
    shared.add_format(parser, top=True)


def run(args: argparse.Namespace) -> int:
    texts = read_corpus(args.corpus)
    names = [
        shared.look_up(f"line {name}" if f"line {name}" in texts else name, texts)
        for name in args.documents
    ]
    weights = dict(zip(texts, tfidf(spaces.documents_of(texts))))
    if len(texts) == 1:
        shared.say("in a corpus of one document, every idf is 0")
    rows = []
    for name in names or texts:
        top = heapq.nlargest(args.k, weights[name].items(), key=lambda item: item[1])
        rows.append({"document": name, "terms": {term: weight for term, weight in top if weight}})
    return shared.show(args, rows)
