"""From tokens to word vectors, by counting and by the SVD. It only joins the formulas."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Sized

from vsem_ref.formulas.counts import Document, Table, cooccurrence
from vsem_ref.formulas.lsa import latent_space, stretch
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.svd import sparse_svd
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.workflows.data.effort import Watcher

ALPHA = 0.75  # Levy, Goldberg and Dagan's smoothing of contexts, which they took from word2vec


def tfidf_rows(documents: Mapping[str, Document], words: Sequence[str]) -> Table:
    """Each word's weight in each document."""
    rows: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for name, weights in zip(documents, tfidf(list(documents.values()))):
        for word, weight in weights.items():
            rows[word][name] = weight
    return {word: rows[word] for word in words}


def ppmi_rows(
    sentences: Sequence[Document], words: Sequence[str], window: int, alpha: float = ALPHA
) -> Table:
    """Each word's PPMI with the others in the list."""
    table, kept = cooccurrence(sentences, window), set(words)
    counts = {w: {c: n for c, n in table.pop(w, {}).items() if c in kept} for w in words}
    return sparse_ppmi(counts, alpha)


def require_weights(rows: Collection[Mapping[str, float]], method: str) -> None:
    """A table of zeros can teach nothing."""
    if any(any(row.values()) for row in rows):
        return
    if method == "tfidf":
        raise ValueError("every tf-idf weight is 0: it takes documents that differ in their words")
    raise ValueError("every PPMI is 0: no two words share a line more often than by chance")


def lsa_vectors(
    documents: Sequence[Document], words: Sequence[str], dimension: int, watch: Watcher
) -> dict[str, list[float]]:
    """U·S of the tf-idf matrix, with as many dimensions as it has, if that is fewer."""
    kept = set(words)
    rows = [{w: x for w, x in row.items() if w in kept} for row in tfidf(documents)]
    require_weights(rows, "tfidf")
    space = latent_space(rows, min(dimension, len(rows), len(words)), 1e-9, watch)
    return dict(zip(words, stretch([space.terms[word] for word in words], space.s, power=1)))


def reduced(
    rows: Table, dimension: int, tolerance: float, watch: Watcher | None
) -> dict[str, list[float]]:
    """U·√S of a table of PPMI, whose contexts are its words."""
    require_weights(rows.values(), "ppmi")
    k = min(dimension, len(rows))
    u, s, _ = sparse_svd(list(rows.values()), list(rows), k, tolerance, watch)
    return dict(zip(rows, stretch(u, s, power=0.5)))


def effort(rows: Collection[Sized], dimension: int) -> int:
    """About how many multiplications the SVD of some sparse rows takes."""
    k = min(dimension, len(rows))
    return 10 * k * sum(map(len, rows)) + 15 * k * k * len(rows)
