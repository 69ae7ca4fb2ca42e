"""Latent semantic analysis: short, dense vectors from the SVD of a weighted table."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from vsem_ref.formulas import checks
from vsem_ref.formulas.documents import weighted_sum
from vsem_ref.formulas.svd import TOLERANCE, Watcher, sparse_svd, svd
from vsem_ref.formulas.vectors import Matrix, SparseVector, Vector, transpose


class Space(NamedTuple):
    terms: dict[str, list[float]]  # the rows of U
    s: list[float]
    documents: list[list[float]]  # the rows of V


def stretch(rows: Matrix, s: Vector, power: float) -> list[list[float]]:
    """U·S^p or V·S^p. A power of 1 keeps the rows' dot products; 0 weighs all dimensions alike.

    >>> stretch([[1, 0], [0, 1]], [9, 4], power=0.5)
    [[3.0, 0.0], [0.0, 2.0]]
    """
    if checks.number("power", power) < 0:
        raise ValueError(f"power must be at least 0, not {power}")
    weights = [value**power if _above_zero(value, s) else 0.0 for value in s]
    return [[x * weight for x, weight in zip(row, weights)] for row in rows]


def lsa(matrix: Matrix, k: int, power: float = 1) -> list[list[float]]:
    """U·S^p: a vector of k dimensions for each row of a table.

    >>> [[round(abs(x), 12) for x in row] for row in lsa([[4, 0], [0, 1]], k=1)]
    [[4.0], [0.0]]
    """
    u, s, _ = svd(matrix, k)
    return stretch(u, s, power)


def latent_space(
    documents: Sequence[SparseVector],
    k: int,
    tolerance: float = TOLERANCE,
    watch: Watcher | None = None,
) -> Space:
    """Factorise terms × documents ≈ U·S·Vᵀ, from each document's weights."""
    checks.sequence("documents", documents, "mappings from terms to weights")
    documents = [checks.sparse(f"documents[{i}]", row) for i, row in enumerate(documents)]
    terms = list(dict.fromkeys(chain.from_iterable(documents)))
    v, s, ut = sparse_svd(documents, terms, k, tolerance, watch)  # documents × terms is V·S·Uᵀ
    return Space(terms=dict(zip(terms, transpose(ut))), s=s, documents=v)


def fold_in(query: SparseVector, space: Space) -> list[float]:
    """Uᵀ·q: a new document's vector is the sum of its terms' vectors, each times its weight.

    That is how the corpus's own documents come to be the rows of V·S. New terms are left out.

    >>> space = latent_space([{"fool": 3}, {"battle": 2}], k=2)
    >>> [round(abs(x), 12) for x in fold_in({"battle": 1, "laptop": 5}, space)]
    [0.0, 1.0]
    """
    place = weighted_sum(checks.sparse("query", query), space.terms)
    return [x if _above_zero(value, space.s) else 0.0 for x, value in zip(place, space.s)]


def _above_zero(value: float, s: Vector) -> bool:
    """A singular value within rounding of 0 has an arbitrary vector, which must not count."""
    return value > TOLERANCE * s[0]
