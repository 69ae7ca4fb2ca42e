"""The singular value decomposition A ≈ U·S·Vᵀ, by power iteration on a block of vectors.

Multiplying by Aᵀ and then by A stretches a vector most along the first singular direction, so
doing it again and again leaves only that one. A block of vectors, kept at right angles, finds the
first few together. Nothing is needed of A but these two products, so it can be sparse.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import repeat
from operator import itemgetter, mul
from random import Random
from typing import NamedTuple, TypeVar

from vsem_ref.formulas import checks
from vsem_ref.formulas.orthogonal import orthonormalise, principal_axes, random_vector
from vsem_ref.formulas.vectors import Matrix, Vector, add, norm, product, scale, transpose, unit

Product = Callable[[Vector], list[float]]  # v ↦ A·v
Watcher = Callable[[float], None]  # is told the share of the work that is done
Key = TypeVar("Key")


class SVD(NamedTuple):
    u: list[list[float]]  # m × k: the left singular vectors, as columns
    s: list[float]  # k singular values, the largest first
    vt: list[list[float]]  # k × n: the right singular vectors, as rows


def power_step(matrix: Matrix, v: Vector) -> list[float]:
    """AᵀA·v at length 1: the whole idea, for one vector. Repeated, it turns v towards ±v₁.

    >>> v = [1.0, 1.0]
    >>> for _ in range(5):
    ...     v = power_step([[2, 0], [0, 1]], v)
    >>> [round(x, 3) for x in v]  # The second part shrinks fourfold each time.
    [1.0, 0.001]
    """
    return unit(product(transpose(matrix), unit(product(matrix, v))))


def svd(matrix: Matrix, k: int) -> SVD:
    """The k largest singular triplets of a dense matrix.

    >>> [round(s, 12) for s in svd([[2, -1], [-1, 2]], k=2).s]
    [3.0, 1.0]
    """
    rows = checks.points("matrix", matrix)
    times, times_transposed = partial(product, rows), partial(product, transpose(rows))
    return block_power(times, times_transposed, (len(rows), len(rows[0])), k)


def sparse_svd(
    rows: Sequence[Mapping[Key, float]],
    columns: Sequence[Key],
    k: int,
    tolerance: float = 1e-13,
    watch: Watcher | None = None,
) -> SVD:
    """The same for rows that map the names of columns to their non-zero entries.

    >>> [round(s, 12) for s in sparse_svd([{"a": 3}, {"b": 4}], ["a", "b"], k=1).s]
    [4.0]
    """
    place = {column: j for j, column in enumerate(columns)}
    across = [{place[c]: x for c, x in row.items() if x and c in place} for row in rows]
    down: list[dict[int, float]] = [{} for _ in columns]
    for i, row in enumerate(across):
        checks.vector(f"rows[{i}]", list(row.values()))
        for j, x in row.items():
            down[j][i] = x
    shape, products = (len(rows), len(columns)), (_sparse_product(across), _sparse_product(down))
    k = checks.integer("k", k, 1, min(shape))
    start = _head_start(min(across, down, key=len), max(shape), k)
    return block_power(*products, shape, k, tolerance, watch, start=start)


def block_power(
    times: Product,
    times_transposed: Product,
    shape: tuple[int, int],
    k: int,
    tolerance: float = 1e-13,
    watch: Watcher | None = None,
    rounds: int = 60,
    start: Matrix = (),
) -> SVD:
    """Iterate until every residual is at most tolerance · s₁, and raise if that is not reached.

    `start` may guess some singular vectors of the shorter side.
    """
    m, n = shape
    k, tolerance = checks.integer("k", k, 1, min(m, n)), checks.positive("tolerance", tolerance)
    if m > n:  # The rotations are cheaper on the shorter side.
        v, s, ut = block_power(times_transposed, times, (n, m), k, tolerance, watch, rounds, start)
        return SVD(transpose(ut), s, transpose(v))
    random = Random(0)
    spare = max(k // 2, 8)  # Spare vectors keep the kth value clear of those outside the block.
    block = list(start)
    for done in range(rounds):
        size = (k + spare) * 2 ** (done // 8)  # It grows when close values make progress slow.
        if start and not done:
            size = k
        elif 2 * size > m:  # With the whole space in the block, one round is exact.
            size = m
        block += [random_vector(m, random) for _ in range(size - len(block))]

        # One power step for the block, and the best singular vectors within what it spans.
        right = orthonormalise(list(map(times_transposed, block)), random)
        axes = principal_axes(list(map(times, right)))
        s, left = list(map(norm, axes)), orthonormalise(axes, random)

        # They are right when A·v = s·u and Aᵀ·u = s·v.
        pulled = list(map(times_transposed, left[:k]))
        right = orthonormalise(pulled, random)
        residuals = [
            max(math.dist(times(v), scale(u, value)), math.dist(at_u, scale(v, value)))
            for u, value, v, at_u in zip(left, s, right, pulled)
        ]
        if max(residuals) <= tolerance * s[0]:
            return SVD(transpose(left[:k]), s[:k], right)
        if watch:
            watch(max(0, math.log(max(residuals) / s[0]) / math.log(tolerance)))

        # Those that are not yet right get further power steps.
        settled = next(i for i, r in enumerate(residuals) if r > tolerance * s[0])
        degree = round(-math.log10(tolerance))  # The more digits are wanted, the longer the stride.
        sharpened = [_sharpen(u, times, times_transposed, s, degree) for u in left[settled:]]
        block = [*orthonormalise(left[:settled] + sharpened, random)]
    raise ArithmeticError(f"the SVD did not reach a residual of {tolerance} in {rounds} rounds")


def _sharpen(
    u: Vector, times: Product, times_transposed: Product, s: Vector, degree: int
) -> Vector:
    """Several power steps at once, as a Chebyshev polynomial of A·Aᵀ. It only saves time.

    The polynomial stays within ±1 up to the block's last singular value, and grows faster than
    any other beyond. Its degree is kept so low that the first value does not drown the rest.
    """
    edge = s[-1]
    if edge < 1e-5 * s[0]:
        return u

    def shifted(x: Vector) -> list[float]:  # (2·A·Aᵀ/edge² − 1)·x
        return add(scale(x, -1), times(scale(times_transposed(x), 1 / edge)), 2 / edge)

    degree = min(degree, int(25 / math.acosh(2.001 * (s[0] / edge) ** 2 - 1)))
    before, now = u, shifted(u)
    for _ in range(degree - 1):
        before, now = now, add(scale(before, -1), shifted(now), 2)
    return now


def _head_start(rows: Sequence[Mapping[int, float]], width: int, k: int) -> Matrix:
    """With a few long rows, A·Aᵀ is far smaller than A and has the same left vectors.

    It only saves time. Squaring loses the small singular values, so A itself has the last word.
    """
    size = max((abs(x) for row in rows for x in row.values()), default=0)
    if not (len(rows) ** 2 < sum(map(len, rows)) and 1e-100 < size < 1e100):
        return ()
    times = _sparse_product(rows)
    square = [times(list(map(row.get, range(width), repeat(0.0)))) for row in rows]
    return transpose(svd(square, k).u)


def _sparse_product(rows: Sequence[Mapping[int, float]]) -> Product:
    # The two extra places make `pick` return a tuple for any row; `map` stops before them.
    parts = [(list(row.values()), itemgetter(*row, 0, 0)) for row in rows]
    return lambda v: [sum(map(mul, entries, pick(v))) for entries, pick in parts]
