"""Questions about words: their neighbours, analogies, and how unlike each other they are."""

import heapq
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from vsem_ref.formulas.counts import Table
from vsem_ref.formulas.evaluation import dat, dat_words
from vsem_ref.formulas.neighbours import Ranking, analogy, analogy_3cosmul
from vsem_ref.formulas.vectors import Embedding, sparse_cosine
from vsem_ref.workflows.data.lookup import Lexicon


class Divergence(NamedTuple):
    score: float
    words: list[str]  # those that count


def sparse_neighbours(rows: Table, word: str, k: int) -> Ranking:
    """The k nearest among the words that share a context with this one."""
    word = Lexicon(rows).find(word)
    query = rows[word]
    cosines = (
        (other, sparse_cosine(query, row))
        for other, row in rows.items()
        if other != word and any(x and context in query for context, x in row.items())
    )
    return heapq.nlargest(k, cosines, key=itemgetter(1))


def solve(vectors: Embedding, question: Sequence[str], method: str, k: int) -> Ranking:
    a, a_star, b = map(Lexicon(vectors).find, question)
    if method == "3cosmul":
        return analogy_3cosmul(vectors, a, a_star, b, k)
    return analogy(vectors, a, a_star, b, k, normalise=method == "unit")


def divergence(vectors: Embedding, answers: Sequence[str]) -> Divergence:
    lexicon = Lexicon(vectors)
    for answer in answers:
        if not dat_words([answer], vectors):
            lexicon.mention_if_unknown(answer)
    words = dat_words(answers, vectors)[:7]
    return Divergence(dat([vectors[word] for word in words]), words)
