"""What another convention does to the weights of a realistic corpus."""

from collections.abc import Sequence
from typing import cast

from vsem_ref.formulas.counts import document_frequencies
from vsem_ref.formulas.vectors import sparse_cosine

Rows = list[dict[str, float]]
QUERIES, NEAREST = 5, 10


def of_a_difference(before: Sequence[object], after: Sequence[object]) -> str:
    old, new = cast(Rows, before[0]), cast(Rows, after[0])
    said = [_negatives(cast(Rows, after[-1])) if not _negatives(cast(Rows, before[-1])) else ""]
    lost = max(len(_nearest(old, i) - _nearest(new, i)) for i in range(QUERIES))
    if lost:
        said.append(f"changes up to {lost} of a document's {NEAREST} nearest by cosine")
    return "; ".join(filter(None, said))


def _negatives(rows: Rows) -> str:
    df = document_frequencies(rows)
    negative = [df[term] for row in rows for term, weight in row.items() if weight < 0]
    if not negative:
        return ""
    if min(negative) == len(rows):
        return "negative for a term in every document"
    return "negative for a term in most documents"


def _nearest(rows: Rows, query: int) -> set[int]:
    others = [i for i, row in enumerate(rows) if i != query and any(row.values())]
    others.sort(key=lambda i: sparse_cosine(rows[query], rows[i]), reverse=True)
    return set(others[:NEAREST])
