"""From documents to word vectors, by each of the lectures' methods. It only joins the formulas."""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from itertools import chain

from vsem_ref.formulas.counts import Document, Table, cooccurrence
from vsem_ref.formulas.lsa import latent_space, stretch
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.svd import Watcher, sparse_svd
from vsem_ref.formulas.text import tokenise
from vsem_ref.formulas.tfidf import tfidf


def sentences_of(texts: Mapping[str, str]) -> list[list[str]]:
    """Each line is a sentence, as word2vec takes it: no window crosses a line's end."""
    lines = (line for text in texts.values() for line in text.split("\n"))
    return list(filter(None, _tokens(lines)))


def documents_of(texts: Mapping[str, str]) -> list[list[str]]:
    return _tokens(texts.values())


def frequent(documents: Sequence[Document], min_count: int) -> dict[str, int]:
    """The words that occur at least so often, the most frequent first."""
    counts = {w: n for w, n in Counter(chain(*documents)).most_common() if n >= min_count}
    if not counts:
        raise ValueError(f"no word occurs {min_count} or more times; lower --min-count")
    return counts


def tfidf_rows(documents: Mapping[str, Document], words: Sequence[str]) -> Table:
    """Each word's weight in each document."""
    rows: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for name, weights in zip(documents, tfidf(list(documents.values()))):
        for word, weight in weights.items():
            rows[word][name] = weight
    return {word: rows[word] for word in words}


def ppmi_rows(
    sentences: Sequence[Document], words: Sequence[str], window: int, alpha: float
) -> Table:
    """Each word's PPMI with the others in the list."""
    table, kept = cooccurrence(sentences, window), set(words)
    counts = {w: {c: n for c, n in table.pop(w, {}).items() if c in kept} for w in words}
    return sparse_ppmi(counts, alpha)


def lsa_vectors(
    documents: Sequence[Document], words: Sequence[str], dimension: int, watch: Watcher
) -> dict[str, list[float]]:
    """U·S of the tf-idf matrix, with as many dimensions as it has, if that is fewer."""
    kept = set(words)
    rows = [{w: x for w, x in row.items() if w in kept} for row in tfidf(documents)]
    if not any(any(row.values()) for row in rows):
        raise ValueError("every tf-idf weight is 0: LSA needs documents that differ in their words")
    space = latent_space(rows, min(dimension, len(rows), len(words)), 1e-9, watch)
    return dict(zip(words, stretch([space.terms[word] for word in words], space.s, power=1)))


def reduced(rows: Table, dimension: int, watch: Watcher | None = None) -> dict[str, list[float]]:
    """U·√S of a table of PPMI. Word vectors need the subspace, not its last digits."""
    if not any(rows.values()):
        raise ValueError("no two words are together more often than by chance")
    u, s, _ = sparse_svd(list(rows.values()), list(rows), min(dimension, len(rows)), 0.01, watch)
    return dict(zip(rows, stretch(u, s, power=0.5)))


def effort(rows: Collection[Sized], dimension: int) -> int:
    """About how many multiplications the SVD of some sparse rows takes."""
    k = min(dimension, len(rows))
    return 40 * k * sum(map(len, rows)) + 60 * k * k * len(rows)


def _tokens(texts: Iterable[str]) -> list[list[str]]:
    # Interning keeps one string for each word.
    documents = [list(map(sys.intern, tokenise(text))) for text in texts]
    if not any(documents):
        raise ValueError("the corpus has no words")
    return documents
