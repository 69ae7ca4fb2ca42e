"""From tokens to word vectors, by counting and by the SVD. It only joins the formulas."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Sized

from vsem_ref.formulas.counts import Document, Table, cooccurrence
from vsem_ref.formulas.lsa import latent_space, stretch
from vsem_ref.formulas.pmi import token_pmi
from vsem_ref.formulas.svd import sparse_svd
from vsem_ref.formulas.tfidf import Tf, idf_table, log_tf, raw_tf, weigh
from vsem_ref.formulas.vectors import SparseVector
from vsem_ref.workflows.data.corpus import Bag
from vsem_ref.workflows.data.effort import Watcher

ALPHA = 0.75  # Levy, Goldberg and Dagan's smoothing of contexts, which they took from word2vec
TF: dict[str, Tf] = {"log": log_tf, "raw": raw_tf}  # as in the notes, and as on the slides


def tfidf_of(bags: Iterable[Bag], words: Iterable[str], tf: Tf) -> list[dict[str, float]]:
    """Each document's weights for some words."""
    bags = list(bags)
    idfs = idf_table(bags)
    wanted = {word: idfs[word] for word in words}
    return [weigh(bag, wanted, tf) for bag in bags]


def tfidf_rows(bags: Mapping[str, Bag], words: Sequence[str], tf: Tf) -> Table:
    """Each word's weight in each document."""
    rows: dict[str, dict[str, float]] = {word: {} for word in words}
    for name, weights in zip(bags, tfidf_of(bags.values(), words, tf)):
        for word, weight in weights.items():
            rows[word][name] = weight
    return rows


def count_rows(sentences: Sequence[Document], words: Sequence[str], window: int) -> Table:
    """How often each word meets the others in the list."""
    table, kept = cooccurrence(sentences, window), set(words)
    return {w: {c: n for c, n in table.pop(w, {}).items() if c in kept} for w in words}


def token_ppmi_rows(together: Table, counts: Bag, tokens: int) -> Table:
    """The slides' PPMI, from each word's own count and the length of the whole corpus."""

    def positive_cells(w: str) -> dict[str, float]:
        pmis = {c: token_pmi(n, counts[w], counts[c], tokens) for c, n in together[w].items()}
        return {c: pmi for c, pmi in pmis.items() if pmi > 0}

    return {w: positive_cells(w) for w in together}


def require_weights(rows: Collection[Mapping[str, float]], method: str) -> None:
    """A table of zeros can teach nothing."""
    if any(any(row.values()) for row in rows):
        return
    if method == "tfidf":
        raise ValueError("every tf-idf weight is 0: it takes documents that differ in their words")
    raise ValueError("every PPMI is 0: no two words share a line more often than by chance")


def lsa_vectors(
    documents: Sequence[SparseVector], words: Sequence[str], dimension: int, watch: Watcher
) -> dict[str, list[float]]:
    """U·S of a tf-idf matrix, with as many dimensions as it has, if that is fewer."""
    require_weights(documents, "tfidf")
    space = latent_space(documents, min(dimension, len(documents), len(words)), 1e-9, watch)
    return dict(zip(words, stretch([space.terms[word] for word in words], space.s, power=1)))


def reduced(
    rows: Table, dimension: int, tolerance: float, watch: Watcher | None
) -> dict[str, list[float]]:
    """U·√S of a table of PPMI, whose contexts are its words."""
    require_weights(rows.values(), "ppmi")
    k = min(dimension, len(rows))
    u, s, _ = sparse_svd(list(rows.values()), list(rows), k, tolerance, watch)
    return dict(zip(rows, stretch(u, s, power=0.5)))


def effort(rows: Collection[Sized], width: int, dimension: int) -> float:
    """About how many multiplications the SVD of some sparse rows is worth.

    On text, Lanczos's method takes some two steps for each dimension, and fifty more. A step
    multiplies by the table twice, and sets a vector at a right angle to all those before it.
    """
    short, long = sorted([len(rows), width])
    k, entries = min(dimension, short), sum(map(len, rows))
    steps = min(2 * k + 50, short)
    search = steps * (2 * entries + steps * short)
    finish = k * (entries + steps * short + k * long)
    return (search + finish) / 2  # They are in long dot products, which go twice as fast.
