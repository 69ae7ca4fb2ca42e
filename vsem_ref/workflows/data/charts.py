"""The numbers behind the pictures of a corpus."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from vsem_ref.formulas.counts import Table, cooccurrence, term_counts
from vsem_ref.formulas.lsa import latent_space
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.formulas.vectors import Matrix
from vsem_ref.workflows.data import embed, spaces
from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.effort import Watcher
from vsem_ref.workflows.data.lookup import Lexicon

COLUMNS = 12  # So many can be read in a picture.
POINTS = 60  # on a curve of the loss


class Excerpt(NamedTuple):
    tables: dict[str, Matrix]  # by title
    rows: list[str]
    columns: list[str]


def counts_and_weights(corpus: Corpus, shown: Sequence[str], method: str, window: int) -> Excerpt:
    """Some words' rows, in the documents or contexts where they count or weigh most."""
    tables = _ppmi_tables(corpus, window) if method == "ppmi" else _tfidf_tables(corpus)
    words = list(map(Lexicon(tables["counts"]).find, shown))
    tops = [_heaviest_first(table[word]) for word in words for table in tables.values()]
    in_turns = (column for turn in zip_longest(*tops) for column in turn if column is not None)
    columns = list(dict.fromkeys(in_turns))[:COLUMNS]
    cells: dict[str, Matrix] = {
        title: [[table[word].get(column, 0) for column in columns] for word in words]
        for title, table in tables.items()
    }
    return Excerpt(cells, words, [column.removesuffix(".txt") for column in columns])


def singular_values(corpus: Corpus, k: int, watch: Watcher) -> list[float]:
    """Of the tf-idf matrix, to the digits that a picture shows."""
    rows = tfidf(corpus.documents())
    spaces.require_weights(rows, "tfidf")
    return latent_space(rows, min(k, len(rows), len(set[str]().union(*rows))), 1e-4, watch).s


def loss_by_epoch(corpus: Corpus, settings: embed.Settings, watch: Watcher) -> dict[float, float]:
    totals, steps = defaultdict[int, float](float), defaultdict[int, int](int)

    def record(done: float, loss: float) -> None:
        totals[int(done * POINTS)] += loss
        steps[int(done * POINTS)] += 1
        watch(done)

    epochs = embed.trained(corpus, settings, record).epochs
    return {(point + 0.5) / POINTS * epochs: totals[point] / steps[point] for point in totals}


def _ppmi_tables(corpus: Corpus, window: int) -> dict[str, Table]:
    counts = cooccurrence(corpus.sentences(), window)
    return {"counts": counts, "PPMI": sparse_ppmi(counts, spaces.ALPHA)}


def _tfidf_tables(corpus: Corpus) -> dict[str, Table]:
    documents = dict(zip(corpus.texts, corpus.documents()))
    counts: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for name, bag in zip(documents, term_counts(list(documents.values()))):
        for word, count in bag.items():
            counts[word][name] = count
    return {"counts": counts, "tf-idf": spaces.tfidf_rows(documents, list(counts))}


def _heaviest_first(row: Mapping[str, float]) -> list[str]:
    return sorted(row, key=row.__getitem__, reverse=True)
