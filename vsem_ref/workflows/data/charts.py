"""The numbers behind the pictures of a corpus."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from vsem_ref.formulas.counts import Table
from vsem_ref.formulas.lsa import latent_space
from vsem_ref.formulas.tfidf import Tf, tfidf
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


def counts_and_weights(corpus: Corpus, shown: Sequence[str], settings: embed.Settings) -> Excerpt:
    """Some words' rows, in the documents or contexts where they count or weigh most."""
    if settings.method == "ppmi":
        tables = dict(zip(["counts", "PPMI"], embed.counts_and_ppmi(corpus, settings)))
    else:
        tables = _tfidf_tables(corpus, spaces.TF[settings.tf])
    words = list(map(Lexicon(tables["counts"]).find, shown))
    tops = [_heaviest_first(table[word]) for word in words for table in tables.values()]
    in_turns = (column for turn in zip_longest(*tops) for column in turn if column is not None)
    columns = list(dict.fromkeys(in_turns))[:COLUMNS]
    cells: dict[str, Matrix] = {
        title: [[table[word].get(column, 0) for column in columns] for word in words]
        for title, table in tables.items()
    }
    return Excerpt(cells, words, [column.removesuffix(".txt") for column in columns])


def singular_values(corpus: Corpus, k: int, tf: Tf, watch: Watcher) -> list[float]:
    """Of the tf-idf matrix, to the digits that a picture shows."""
    rows = tfidf(corpus.documents(), tf)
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


def _tfidf_tables(corpus: Corpus, tf: Tf) -> dict[str, Table]:
    bags = corpus.bags()
    counts: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for name, bag in bags.items():
        for word, count in bag.items():
            counts[word][name] = count
    return {"counts": counts, "tf-idf": spaces.tfidf_rows(bags, list(counts), tf)}


def _heaviest_first(row: Mapping[str, float]) -> list[str]:
    return sorted(row, key=row.__getitem__, reverse=True)
