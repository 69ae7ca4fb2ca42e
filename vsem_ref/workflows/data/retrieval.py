"""What tf-idf says of a corpus's documents: their top terms, and which of them fit a query."""

import heapq
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from vsem_ref.files.notices import notice
from vsem_ref.formulas.retrieval import searcher
from vsem_ref.formulas.tfidf import Tf, tfidf
from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.lookup import Lexicon


class Terms(NamedTuple):
    document: str
    terms: dict[str, float]


class Hit(NamedTuple):
    document: str
    cosine: float
    start: str


def top_terms(corpus: Corpus, wanted: Sequence[str], k: int, tf: Tf) -> list[Terms]:
    """For the documents with some names or line numbers, or else for all."""
    lexicon = Lexicon(corpus.texts)
    names = [lexicon.spelling(f"line {name}") or lexicon.find(name) for name in wanted]
    weights = dict(zip(corpus.texts, tfidf(corpus.documents(), tf)))
    if len(weights) == 1:
        notice("in a corpus of one document, every idf is 0")
    rows = []
    for name in names or weights:
        top = heapq.nlargest(k, weights[name].items(), key=itemgetter(1))
        rows.append(Terms(name, {term: weight for term, weight in top if weight}))
    return rows


def search(corpus: Corpus, query: str, k: int, tf: Tf) -> list[Hit]:
    documents, names, words = corpus.documents(), list(corpus.texts), corpus.tokenise(query)
    lexicon = Lexicon(dict.fromkeys(chain.from_iterable(documents)))
    for word in dict.fromkeys(words):
        lexicon.mention_if_unknown(word)
    hits = [
        Hit(names[i], cosine, _start(corpus.texts[names[i]]))
        for i, cosine in searcher(documents, tf)(words)[:k]
        if cosine
    ]
    if not hits:
        notice("no document matches: the query's words are in none of them, or in all")
    return hits


def _start(text: str) -> str:
    return " ".join(text[:200].split())[:50]
