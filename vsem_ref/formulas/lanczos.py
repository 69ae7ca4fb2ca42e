"""Lanczos's method: power iteration that keeps its iterates.

Power iteration makes v, AᵀA·v, (AᵀA)²·v and so on, and throws all but the last away. Yet some
mixture of them is far nearer to v₁ than the last one is, and other mixtures are near v₂ and v₃.
So we keep them as a basis, each at a right angle to those before. Seen from that basis, A is a
small matrix B with only two bands, and the SVD of B says which mixtures are best.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from vsem_ref.formulas.bidiagonal import Diagonalised, diagonalise
from vsem_ref.formulas.orthogonal import new_direction, random_vector
from vsem_ref.formulas.sparse import SparseMatrix
from vsem_ref.formulas.vectors import Matrix, add, dot, norm, product, transpose, unit

Watcher = Callable[[float], None]  # is told the share of the work that is done

# Testing for convergence takes an SVD of B, which on all but large matrices costs several steps.
STEPS_BETWEEN_TESTS = 8
# A run that stops early needs a second run of about this many steps. With no more dimensions than
# that left to cover, it is quicker to cover them all.
SHORT_RUN = 32


class Direction(NamedTuple):
    s: float  # a singular value
    v: list[float]  # its right singular vector


class Step(NamedTuple):
    v: list[float]  # the next vector of the basis
    alpha: float  # the next entry of B's diagonal
    beta: float  # the entry to its right, which links v to the vector after it


def strongest_directions(
    a: SparseMatrix, k: int, tolerance: float, watch: Watcher | None = None
) -> list[Direction]:
    """The k largest singular values and their right vectors, with residuals to tolerance · s₁.

    The iterates of one start hold only one vector for each distinct value. To find the copies of
    a repeated value, new runs search what is left, until one of them adds nothing.
    """
    random = Random(0)
    found: list[Direction] = []
    while len(found) < a.width:
        steps = _run(a, found, k, tolerance, random, watch)
        covers_the_rest = len(found) + len(steps) == a.width
        bar = found[k - 1].s + tolerance * found[0].s if found else -math.inf
        new = _best_mixtures(steps, k, above=bar)
        found = sorted(found + new, reverse=True)
        if covers_the_rest or not new:
            break
    return found[:k]


def iterates(a: SparseMatrix, avoid: Matrix, random: Random) -> Iterator[Step]:
    """Power steps, each cut down to what is new, at a right angle to the vectors to `avoid`.

        α·u = A·v − β·(the u before)        β·(the next v) = Aᵀ·u − α·v

    In exact arithmetic each new v would be at a right angle to all the earlier ones by itself.
    Rounding spoils that, so `new_direction` enforces it. The u need no such care, and are not kept.
    """
    basis = list(avoid)
    v = new_direction(random_vector(a.width, random), basis, random)
    u, beta = [0.0] * a.height, 0.0
    while True:
        basis.append(v)
        alpha_u = add(a.times(v), u, times=-beta)
        alpha = norm(alpha_u)
        if len(basis) == a.width:
            yield Step(v, alpha, beta=0.0)
            return
        u = unit(alpha_u) if alpha else alpha_u
        beta_v = add(a.transposed().times(u), v, times=-alpha)
        following = new_direction(beta_v, basis, random)
        beta = dot(following, beta_v)
        yield Step(v, alpha, beta)
        v = following


def _run(
    a: SparseMatrix,
    found: Sequence[Direction],
    k: int,
    tolerance: float,
    random: Random,
    watch: Watcher | None,
) -> list[Step]:
    """Iterate among what has not been found, until the best mixtures are good enough."""
    steps: list[Step] = []
    for step in iterates(a, [v for _, v in found], random):
        steps.append(step)
        covered = len(found) + len(steps)
        may_stop = k <= covered < a.width - SHORT_RUN and len(steps) % STEPS_BETWEEN_TESTS == 0
        if may_stop and _converged(steps, found, k, tolerance):
            break
        if watch and not found:
            # How many steps it will take is not known. On text, it is about three for each value.
            watch(min(1.0, len(steps) / min(a.width, 3 * k + SHORT_RUN)))
    return steps


def _converged(steps: Sequence[Step], found: Sequence[Direction], k: int, tolerance: float) -> bool:
    """Is ‖Aᵀ·u − s·v‖ ≤ tolerance · s₁ for the run's best mixture, and its others in the top k?

    Only the last vector of the basis leads out of it. So a mixture's residual follows from its
    share of that vector, with no product by A: it is α · β · share / s, and never more than β.
    """
    b, (_, alpha, beta) = _svd_of_b(steps), steps[-1]
    values = sorted(b.values + [s for s, _ in found], reverse=True)
    least, allowed = min(max(b.values), values[k - 1]), tolerance * values[0]
    return abs(beta) <= allowed or all(
        abs(alpha * beta * share) <= allowed * s
        for s, share in zip(b.values, b.last_entries())
        if s >= least
    )


def _best_mixtures(steps: Sequence[Step], k: int, above: float) -> list[Direction]:
    """Up to k of B's largest values, with their vectors carried from B's basis back to A's."""
    b = _svd_of_b(steps)
    largest = sorted(range(len(steps)), key=b.values.__getitem__, reverse=True)[:k]
    basis = transpose([step.v for step in steps])
    return [
        Direction(b.values[i], unit(product(basis, b.vector(i))))
        for i in largest
        if b.values[i] > above
    ]


def _svd_of_b(steps: Sequence[Step]) -> Diagonalised:
    return diagonalise([step.alpha for step in steps], [step.beta for step in steps[:-1]])
