"""How far energy and intelligence moved in the State of the Union, beside random halves of it."""

from itertools import chain
from random import Random
from statistics import median

from tests.tools.experiments.corpora import addresses
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.vectors import sparse_cosine
from vsem_ref.workflows.data.drift import Comparison, Settings
from vsem_ref.workflows.data.spaces import ALPHA, count_rows

WATCHED = "energy", "intelligence"


def unwatched(done):
    pass


def compare(title, before, after):
    """What `vsem drift` finds, and the drift of the rows of PPMI themselves."""
    comparison = Comparison(before, after, Settings())
    words = comparison.words
    found = comparison.changes(*comparison.vectors(unwatched), words, len(words), unwatched)
    print(f"{title}: {found.compared} words, {found.changed} beyond {found.excess_by_chance:.2f}")
    rows = sorted(found.words, key=lambda row: row.rank)
    print("  first:", *(row.word for row in rows[:10]))
    for row in rows:
        if row.word in WATCHED:
            print(
                f"  {row.word}: {row.drift:.2f}, noise {row.noise:.2f}, rank {row.rank}", end="; "
            )
            print(*row.before, "→", *row.after)
    first, second = (
        sparse_ppmi(count_rows(list(chain(*side)), words, Settings().window), ALPHA)
        for side in (before, after)
    )
    direct = median(1 - sparse_cosine(first[word], second[word]) for word in words)
    print(
        f"  median {median(row.drift for row in rows):.2f}; without the SVD {direct:.2f}",
        flush=True,
    )


def halves(documents):
    shuffled = Random(0).sample(documents, len(documents))
    return shuffled[::2], shuffled[1::2]


if __name__ == "__main__":
    early, late = addresses(last=1899), addresses(first=1946)
    compare("before 1900 against after 1945", early, late)
    compare("halves of before 1900, by address", *halves(early))
    paragraphs = [[paragraph] for address in late for paragraph in address]
    compare("halves of after 1945, by paragraph", *halves(paragraphs))
