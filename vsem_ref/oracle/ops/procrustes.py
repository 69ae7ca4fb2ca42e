"""procrustes. Any minimiser passes, so the conditions for a minimum are checked."""

import math
from collections.abc import Iterator
from itertools import product
from operator import sub
from random import Random
from typing import Any

from vsem_ref.formulas import drift, vectors
from vsem_ref.formulas.vectors import Matrix, add, dot, mean, norm, transpose, unit
from vsem_ref.oracle.compare import Expected, Mismatch, Tolerance, grid
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import NEGATED, ROUNDED, TRANSPOSED, Step, need
from vsem_ref.oracle.ops.svd import allowance, factors, spectrum_traits

ROWS = {
    "given": ("the rows as they are", list),
    "unit": (
        "each row is scaled to length 1 first, as in histwords",
        lambda m: [unit(r) if any(r) else r for r in m],
    ),
}


def model(
    source: Matrix,
    target: Matrix,
    *,
    rows: Step,
    proper: bool = False,
    orthogonal: bool = True,
    complete: bool = True,
    with_v: bool = False,
) -> Expected:
    source, target, d = rows(source), rows(target), len(source[0])
    cross = _inner(source, target)
    u, s, vt = factors(cross, d)
    best = _inner(transpose(u), vt)
    # ‖source·R − target‖ is least where the trace of Rᵀ·cross is greatest, at Σ s.
    trace = sum(s) - (2 * s[-1] if proper and _determinant(best) < 0 else 0)
    size = norm(map(norm, source)) * norm(map(norm, target))

    def verify(answer: Any, tolerance: Tolerance) -> None:
        turn, allowed = grid(answer, d, d), d * allowance(tolerance, len(source) + d)
        if not orthogonal:  # the normal equations of least squares
            fitted = _inner(_inner(source, source), turn)
            if max(map(math.dist, fitted, cross)) > allowed * size * max(1, *map(norm, turn)):
                raise Mismatch("not the least-squares solution")
            return
        if with_v:  # U·V depends on the signs that the SVD chose, but the sizes in Uᵀ·R do not.
            sizes = [[list(map(abs, row)) for row in m] for m in (_inner(u, turn), transpose(vt))]
            gap = min(map(sub, s, [*s[1:], -s[-1]])) / (s[0] or 1)
            if max(map(math.dist, *sizes)) * gap > allowed:
                raise Mismatch("not U·V")
            return
        square = _inner(turn, turn)
        if not complete:  # RᵀR then only has to be a projection.
            square = [
                [x - y + (i == j) for j, (x, y) in enumerate(zip(*rows))]
                for i, rows in enumerate(zip(square, _inner(square, square)))
            ]
        if (off := max(abs(square[i][j] - (i == j)) for i in range(d) for j in range(d))) > allowed:
            raise Mismatch(f"R is not orthogonal: RᵀR is off the identity by {off:.3g}")
        reached = _inner(turn, cross)
        gap = trace - math.fsum(reached[i][i] for i in range(d))
        skew = max(map(math.dist, reached, transpose(reached)))  # It shows small errors sooner.
        if max(abs(gap), skew / 2) > allowed * size or (proper and _determinant(turn) < 0):
            raise Mismatch(f"R is not a minimiser: ‖source·R − target‖² is {2 * gap:.3g} too high")

    return Expected(best, verify=verify, refusable=not size)


def _inner(a: Matrix, b: Matrix) -> list[list[float]]:
    """Aᵀ·B."""
    return [vectors.product(transpose(b), column) for column in transpose(a)]


def _determinant(matrix: Matrix) -> float:
    if not matrix:
        return 1
    i = max(range(len(matrix)), key=lambda i: abs(matrix[i][0]))
    pivot = need(matrix[i][0] != 0, matrix[i])
    rest = [add(row[1:], pivot[1:], -row[0] / pivot[0]) for j, row in enumerate(matrix) if j != i]
    return float((-1) ** i * pivot[0] * _determinant(rest))


def fixed() -> Iterator[Group]:
    cloud = [[2, 1], [-1, 3], [5, 0]]
    turns: list[Matrix] = [
        [[0, 1], [-1, 0]],
        [[1, 0], [0, -1]],
        [[0.6, 0.8], [-0.8, 0.6]],
        [[1, 0], [0, 1]],
        [[2, 1], [0, 3]],
    ]
    yield Group(
        "turns",
        "a rotation, a reflection and a stretch",
        [(cloud, [[dot(r, c) for c in zip(*t)] for r in cloud]) for t in turns],
    )
    yield Group(
        "line",
        "one dimension, where only a reflection is possible",
        [([[1], [2]], [[-1], [-3]]), ([[2]], [[5]])],
    )
    many = [[1 + i % 7, i * i % 11 - 5] for i in range(300)]
    yield Group("many", "a cap on the rows", [(many, many[:270] + [[y, x] for x, y in many[270:]])])
    small = [[[a, b], [c, d]] for a, b, c, d in product((0, 1), repeat=4) if a + b and c + d]
    yield Group("tiny", "every small pair: many minimisers", product(small, small))
    yield Group(
        "scale",
        "a result that depends on length",
        [
            ([[t * x for x in r] for r in cloud], [[t, 2 * t], [3 * t, t], [t, -t]])
            for t in (1e-6, 1e-3, 100000)
        ],
    )


def draw(random: Random, size: int) -> list[Any]:
    count, d = random.randint(1, 3 * size), random.randint(size // 2 + 1, size)
    return [draws.points(random, count, d), draws.points(random, count, d)]


def _reflected(args: Any, turn: Matrix) -> Matrix:
    """With its last column negated, if that fits better."""
    flipped, cross = [[*row[:-1], -row[-1]] for row in turn], _inner(*args.values())
    return (
        max(turn, flipped, key=lambda r: sum(map(dot, r, cross)))
        if _determinant(turn) > 0
        else need(False)
    )


def _both(change: Step) -> dict[str, Step]:
    return {"before": lambda source, target: {"source": change(source), "target": change(target)}}


PROCRUSTES = Op(
    drift.procrustes,
    model,
    fixed,
    draw,
    faults=[
        TRANSPOSED,
        fault(
            "reflection-forbidden",
            "R is forced to be a rotation, though a reflection fits better.",
            "Return U·Vᵀ without correcting its determinant.",
            {"proper": True},
            {"undo": _reflected},
        ),
        fault(
            "centred-matrix",
            "The points are centred first, which also fits a translation.",
            "Align them as they are.",
            _both(lambda m: [add(r, mean(m), -1) for r in m]),
        ),
        fault(
            "v-not-transposed",
            "R is U·V: the SVD's third factor is transposed once too often, or not at all.",
            "Multiply U by Vᵀ, which is what NumPy's svd returns.",
            with_v=True,
        ),
        fault(
            "null-space-dropped",
            "The directions of zero singular values are left out, so R is not orthogonal.",
            "Use the full SVD.",
            complete=False,
        ),
        fault(
            "least-squares",
            "R is the best linear map, which need not be orthogonal.",
            "Take U·Vᵀ from the SVD of sourceᵀ·target.",
            orthogonal=False,
        ),
        fault(
            "scale-included",
            "R is multiplied by a scale factor.",
            "Return U·Vᵀ alone.",
            undo=lambda args, r: need(
                max(map(norm, r)) < 1.00001 * min(map(norm, r)), list(map(unit, r))
            ),
        ),
        fault(
            "singular-values-included",
            "R is U·S·Vᵀ, the cross product itself.",
            "Leave S out.",
            undo=lambda args, r: need(
                max(map(math.dist, r, _inner(*args.values()))) <= 1e-5 * max(map(norm, r)),
                drift.procrustes(**args),
            ),
        ),
        fault(
            "dropped-row",
            "The first or the last pair of points is left out.",
            "Use all the rows.",
            _both(lambda m: m[:-1] or m),
            _both(lambda m: m[1:] or m),
        ),
        NEGATED,
        ROUNDED,
    ],
    conventions={"rows": Choice(ROWS)},
    libraries={"histwords": {"rows": "unit"}},
    traits=lambda source, target: {
        "sourceᵀ·target is singular": spectrum_traits(_inner(source, target), len(source[0]))[
            "one of the singular values asked for is 0"
        ]
    },
    sizes={3: 30, 6: 15, 20: 2},
    ordinary=lambda source, target: draws.in_range(*source, *target),
)
