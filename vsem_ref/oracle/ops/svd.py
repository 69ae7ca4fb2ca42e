"""svd and lsa. Many answers are right, so the defining properties are checked."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations_with_replacement, pairwise, product
from random import Random
from typing import Any, NamedTuple

from vsem_ref.formulas import vectors
from vsem_ref.formulas.lsa import lsa, stretch
from vsem_ref.formulas.orthogonal import orthonormalise
from vsem_ref.formulas.svd import SVD as Factors
from vsem_ref.formulas.svd import Product, svd
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot, mean, scale, transpose, unit
from vsem_ref.oracle.compare import Expected, Mismatch, Tolerance, fields, finite, grid, numbers
from vsem_ref.oracle.op import Args, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import HALF_PRECISION, ROUNDED, Step, changed, deep, need, summed


def allowance(tolerance: Tolerance, size: int) -> float:
    """The error allowed, as a share of the largest singular value.

    A direct method is off by a few roundings per row and column. An iteration has to stop
    somewhere, so it may leave the last third of the digits.
    """
    return tolerance.allows(8 * summed(size)) + float(tolerance.unit ** (2 / 3))


class Operator(NamedTuple):
    """All that a check needs of a matrix. An audit supplies its own."""

    shape: tuple[int, int]
    times: Product
    times_transposed: Product
    values: Callable[[int], list[float]]  # k ↦ the k largest singular values

    @classmethod
    def of(cls, matrix: Matrix) -> "Operator":
        times, back = (partial(vectors.product, rows) for rows in (matrix, transpose(matrix)))
        return cls((len(matrix), len(matrix[0])), times, back, lambda k: factors(matrix, k).s)


def check_triplets(a: Operator, values: Vector, answer: Factors, tolerance: Tolerance) -> None:
    """Raise unless the answer holds orthonormal singular vectors for these singular values."""
    largest, left, s, right = a.values(len(values))[0], transpose(answer.u), answer.s, answer.vt
    rounded = tolerance.margin * sum(a.shape) * (1 + largest)
    allowed = allowance(tolerance._replace(margin=0), sum(a.shape)) * largest + rounded
    for i, (found, wanted) in enumerate(zip(s, values)):
        if not abs(found - wanted) <= allowed + 1e-30:
            raise Mismatch(f"singular value {i} should be {wanted!r}, not {found!r}")
    needed = [i for i, value in enumerate(values) if value > allowed]  # Any vectors do for a zero.
    for name, side in ("u", left), ("v", right):
        for i, j in combinations_with_replacement(needed, 2):
            overlap = dot(side[i], side[j])  # A vector may be off by `allowed` over its value.
            if abs(overlap - (i == j)) * min(values[i], values[j]) > 2 * allowed:
                raise Mismatch(f"{name}{i}·{name}{j} should be {int(i == j)}, not {overlap:.9g}")
    sides = ("A·v − s·u", a.times, right, left), ("Aᵀ·u − s·v", a.times_transposed, left, right)
    for i, (name, times, x, y) in product(needed, sides):
        if (residual := math.dist(times(x[i]), scale(y[i], s[i]))) > allowed:
            raise Mismatch(f"for triplet {i}, ‖{name}‖ should be 0, not {residual:.3g}")


@lru_cache(maxsize=2048)
def _factors(matrix: tuple[tuple[float, ...], ...], k: int) -> Factors:
    return svd(matrix, k)


def factors(matrix: Matrix, k: int) -> Factors:
    return _factors(tuple(map(tuple, matrix)), k)


def model(
    matrix: Matrix | Operator,
    k: int,
    *,
    pick: Step | None = None,
    full_rank: bool = False,
    repeats: bool = False,
) -> Expected:
    a = matrix if isinstance(matrix, Operator) else Operator.of(matrix)
    (m, n), values = a.shape, a.values(k)
    need(not full_rank or values[-1] > 1e-12 * values[0])

    def verify(answer: Any, tolerance: Tolerance) -> None:
        u, s, vt = fields(answer, Factors._fields)
        found = Factors(grid(u, m, k, "u"), numbers(s, k, "s"), grid(vt, k, n, "vt"))
        if repeats:  # Each triplet is a true one, and those of equal values may be the same.
            for x, value, v, right in zip(transpose(found.u), found.s, found.vt, values):
                check_triplets(a, [right], Factors(transpose([x]), [value], [v]), tolerance)
            return
        check_triplets(a, pick(a.values(min(m, n)), found.s) if pick else values, found, tolerance)

    example = values if isinstance(matrix, Operator) else factors(matrix, k)._asdict()
    return Expected(example, verify=verify, refusable=not values[0])


def with_values(random: Random, height: int, width: int, values: Vector) -> list[list[float]]:
    """A matrix with these singular values, and no others."""
    u, vt = (
        orthonormalise(draws.matrix(random, len(values), n), Random(0)) for n in (height, width)
    )
    return [vectors.product(transpose(vt), row) for row in stretch(transpose(u), values, 1)]


def fixed() -> Iterator[Group]:
    plain = [
        [[1, 0], [0, 2]],
        [[3, 1], [2, 5]],
        [[1, 2, 3], [4, 5, 7]],
        [[1, 4], [2, 5], [3, 7]],
        [[2, 0, 1], [1, 5, 0], [4, 1, 3]],
    ]
    yield Group(
        "plain",
        "order, shape and transposition",
        [(m, k) for m in plain for k in range(1, min(len(m), len(m[0])) + 1)],
    )
    starts = [
        [[2, -1], [-1, 2]],
        [[1, -1], [1, -1]],
        [[1, 0, 0], [0, 3, -2], [0, -2, 3]],
        [[0, 0], [0, -5]],
    ]
    yield Group(
        "start", "a fixed starting vector that misses the largest value", product(starts, (1, 2))
    )
    yield Group(
        "thin",
        "a single row or column",
        [([[-3]], 1), ([[3, -4, 12]], 1), ([[3], [-4], [12]], 1), ([[0, 0]], 1)],
    )
    yield Group(
        "tiny",
        "every 2×2 matrix of −1, 0 and 1",
        [([[a, b], [c, d]], k) for a, b, c, d in product((-1, 0, 1), repeat=4) for k in (1, 2)],
    )
    yield Group(
        "binary",
        "every 3×3 matrix of 0 and 1: ties and zero singular values",
        [([list(c[:3]), list(c[3:6]), list(c[6:])], 3) for c in product((0, 1), repeat=9)],
    )
    random = Random(0)
    awkward: list[tuple[str, str, Matrix]] = [
        (
            "tied",
            "equal and nearly equal values",
            [[2, 2, 1], [1, 1, 1], [1, 0.99, 0.5], [1, 0.9, 0.899], [1, 1 - 1e-12, 0.1]],
        ),
        ("graded", "small values lost by squaring the matrix", [[1, 1e-2, 1e-4], [1, 1e-3, 1e-6]]),
        (
            "scale",
            "a tolerance that ignores the matrix's size",
            [[3 * t, 2 * t, t] for t in (1e-5, 1e-3, 1e3, 3e5)],
        ),
    ]
    for name, purpose, spectra in awkward:
        yield Group(
            name,
            purpose,
            [
                (with_values(random, *shape, s), k)
                for s in spectra
                for shape, k in [((3, 3), 1), ((5, 3), 2), ((4, 6), 3), ((4, 4), 4)]
            ],
        )
    yield Group(
        "counts",
        "squares that outgrow 32 or 64 bits",
        [([[n, n // 2, 7], [n // 3, n, 0], [5, n // 5, n]], 2) for n in (300, 70000, 10**9)]
        + [([[10**9] * 11 + [0], [10**9] * 10 + [0, 10**9]] * 6, 2)],
    )
    flat = with_values(random, 32, 26, [1, 0.95, *(0.9 - i / 300 for i in range(24))])
    yield Group("flat", "a randomised method that stops too early", [(flat, 2)])
    yield Group(
        "realistic",
        "faults that need size",
        [
            (with_values(random, m, n, [0.8**i for i in range(12)]), k)
            for m, n, k in [(30, 24, 10), (12, 130, 3), (130, 12, 3)]
        ],
    )
    yield Group(
        "rounds",
        "a block of vectors that needs several rounds, and a k that takes nearly all",
        [
            (with_values(random, 21, 20, [0.8**i for i in range(rank)]), k)
            for rank, k in [(12, 2), (20, 17)]
        ],
    )


def draw(random: Random, size: int) -> list[Any]:
    height, width = random.randint(1, size), random.randint(1, size)
    if random.randint(0, 1):
        matrix: Matrix = [draws.counts(random, width, 100) for _ in range(height)]
    else:
        matrix = draws.matrix(random, height, width, 10.0 ** random.randint(-2, 2))
    return [matrix, random.randint(1, min(height, width))]


def _ordinary(matrix: Matrix, k: int) -> bool:
    """Only fixed cases have near ties, so that a slow iteration fails on all seeds or none."""
    s = factors(matrix, min(len(matrix), len(matrix[0]), k + 1)).s
    apart = all(not 0.97 * a < b < a * (1 - 1e-12) or a < 1e-9 * s[0] for a, b in pairwise(s))
    return apart and 1e-6 <= s[0] <= 1e10


def spectrum_traits(matrix: Matrix | Operator, k: int) -> dict[str, bool]:
    if isinstance(matrix, Operator):
        return {}
    s = factors(matrix, rank := min(len(matrix), len(matrix[0]))).s
    gaps = [(a - b) / a for a, b in pairwise(s[: k + 1]) if a > 1e-9 * s[0]]
    return {
        "two singular values are equal": min(gaps, default=1) < 1e-9,
        "two singular values are within a tenth of each other": min(gaps, default=1) < 0.11,
        "one of the singular values asked for is 0": s[k - 1] <= 1e-9 * s[0],
        "k is less than the shorter side": k < rank,
    }


def _undo(change: Step) -> dict[str, Step]:
    """`change` takes the matrix and the answer's u, s and vt, and returns the three put right."""
    return {
        "undo": lambda args, a: Factors(*change(args["matrix"], a["u"], a["s"], a["vt"]))._asdict()
    }


def _in_order(order: Step) -> dict[str, Step]:
    def change(matrix: Matrix, u: Matrix, s: Vector, vt: Matrix) -> Any:
        places = order(s)
        return (
            [[row[i] for i in places] for row in u],
            [s[i] for i in places],
            [vt[i] for i in places],
        )

    return _undo(change)


def _unit_rows(rows: Matrix) -> list[Vector]:
    return [unit(row) if any(row) else row for row in rows]


def _signs_matched(matrix: Matrix, u: Matrix, s: Vector, vt: Matrix) -> Any:
    signs = [math.copysign(1, dot(x, vectors.product(matrix, v))) for x, v in zip(transpose(u), vt)]
    return u, list(map(abs, s)), list(map(scale, vt, signs))


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(part) for key, part in value.items()}
    return list(map(_finite, value)) if isinstance(value, list) else value if finite(value) else 0.0


def _nan_if_singular(args: Args, answer: Any) -> Any:
    """A rotation that divides by a zero singular value spreads NaN to the other triplets."""
    matrix = args["matrix"]
    if _finite(answer) == answer:
        return answer
    s = factors(matrix, min(len(matrix), len(matrix[0]))).s
    return need(s[-1] <= 1e-12 * s[0], factors(matrix, args["k"])._asdict())


def _first_k(args: Args, answer: Any) -> Any:
    k = args["k"]
    return {"u": [row[:k] for row in answer["u"]], "s": answer["s"][:k], "vt": answer["vt"][:k]}


def _nearest(every: list[float], found: Vector) -> list[float]:
    rest = every.copy()
    return [rest.pop(min(range(len(rest)), key=lambda i: abs(rest[i] - x))) for x in found]


CENTRED = fault(
    "centred-matrix",
    "The column means are subtracted first, which is PCA.",
    "Factorise the matrix as it is.",
    changed("matrix", lambda m: [add(row, mean(m), -1) for row in m]),
)
FAULTS = [
    fault(
        "ascending-order",
        "The singular values come smallest first, as SciPy's svds gives them.",
        "Reverse s, the columns of u and the rows of vt.",
        _in_order(lambda s: range(len(s))[::-1]),
    ),
    fault(
        "unsorted",
        "The singular values come in no order.",
        "Sort them, and their vectors with them, largest first.",
        _in_order(lambda s: sorted(range(len(s)), key=lambda i: -s[i])),
    ),
    fault(
        "vectors-not-reordered",
        "The values are put in descending order, but some of the vectors are left behind.",
        "Reorder s, the columns of u and the rows of vt together.",
        *(
            _undo(lambda m, u, s, vt, a=a, b=b: ([row[::a] for row in u], s, vt[::b]))
            for a, b in [(-1, -1), (-1, 1), (1, -1)]
        ),
    ),
    fault(
        "smallest-values",
        "It keeps the k smallest triplets.",
        "Sort in descending order before cutting.",
        {"pick": lambda every, found: every[-len(found) :]},
        {"pick": lambda every, found: every[::-1][: len(found)]},
    ),
    fault(
        "not-the-largest",
        "The triplets are true ones, but a larger one is missed.",
        "Start the iteration from a random vector, and sort before cutting to k.",
        pick=_nearest,
    ),
    fault(
        "small-values-zeroed",
        "Singular values below a fixed threshold become 0, whatever the matrix's scale.",
        "Measure smallness against the largest value, at the precision of the arithmetic.",
        *(
            {"pick": lambda every, found, t=t: [s * (s > t) for s in every[: len(found)]]}
            for t in (1e-3, 1e-4, 1e-5, 1e-6)
        ),
    ),
    fault(
        "not-truncated",
        "It returns more than k triplets.",
        "Keep the first k columns of u, values of s and rows of vt.",
        undo=_first_k,
    ),
    fault(
        "v-not-transposed",
        "vt holds the right vectors as columns, or u the left ones as rows.",
        "u is m×k and vt is k×n.",
        _undo(lambda m, u, s, vt: (u, s, transpose(vt))),
        _undo(lambda m, u, s, vt: (transpose(u), s, vt)),
    ),
    fault(
        "factors-swapped",
        "It factorises the transpose: u and v have changed places.",
        "Swap them back after working on the transpose.",
        _undo(lambda m, u, s, vt: (transpose(vt), s, transpose(u))),
        _undo(
            lambda m, u, s, vt: (transpose(vt), s, transpose(u)) if len(u) != len(m) else (u, s, vt)
        ),
    ),
    fault(
        "eigenvalues",
        "s holds the squares of the singular values, or their roots.",
        "Take the root of each eigenvalue of AᵀA, once.",
        *(
            _undo(
                lambda m, u, s, vt, p=p: (
                    u,
                    [abs(x) ** p if abs(x) ** p > 3e-8 * abs(s[0]) ** p else 0 for x in s],
                    vt,
                )
            )
            for p in (0.5, 2)
        ),
    ),
    fault(
        "vectors-not-unit",
        "The singular vectors are not of length 1, as when u is returned as U·S.",
        "Divide each by its length.",
        _undo(lambda m, u, s, vt: (transpose(_unit_rows(transpose(u))), s, _unit_rows(vt))),
    ),
    fault(
        "signs-do-not-match",
        "A left vector, its right vector and its value do not agree in sign.",
        "Flip u and v together, keep s positive, and take u = A·v / s.",
        _undo(_signs_matched),
    ),
    fault(
        "tied-vectors-not-orthogonal",
        "Equal singular values get vectors that are not at right angles.",
        "Remove from each new vector its parts along the earlier ones.",
        repeats=True,
    ),
    fault(
        "zero-singular-value",
        "A zero singular value is divided by, which gives NaN or an error.",
        "Give it any finite vectors, and skip a rotation whose two entries are 0.",
        {"full_rank": True},
        {"undo": lambda args, answer: _finite(answer)},
        {"undo": _nan_if_singular},
    ),
    CENTRED,
    fault(
        "truncated-to-integer",
        "The matrix is cut to whole numbers.",
        "Keep it in floating point.",
        changed("matrix", partial(deep, int)),
    ),
    ROUNDED,
    HALF_PRECISION,
]

SVD = Op(
    svd,
    model,
    fixed,
    draw,
    FAULTS,
    sizes={3: 20, 8: 20},
    ordinary=_ordinary,
    traits=spectrum_traits,
)


def lsa_model(matrix: Matrix, k: int, power: float, *, exponent: Step = lambda p: p) -> Expected:
    right, p = factors(matrix, k), exponent(power)
    need(right.s[-1] > 1e-9 * right.s[0])

    def verify(answer: Any, tolerance: Tolerance) -> None:
        left = [scale(x, s**-p) for x, s in zip(transpose(grid(answer, len(matrix), k)), right.s)]
        vt = [scale(vectors.product(transpose(matrix), u), 1 / s) for u, s in zip(left, right.s)]
        # Dividing by sᵢ makes an error in u that much larger in v.
        loose = tolerance._replace(
            share=allowance(tolerance, len(matrix) + len(vt[0])) * right.s[0] / right.s[-1]
        )
        check_triplets(Operator.of(matrix), right.s, Factors(transpose(left), right.s, vt), loose)

    return Expected([[x * s**p for x, s in zip(row, right.s)] for row in right.u], verify=verify)


def _well_conditioned(matrix: Matrix, k: int, power: float) -> bool:
    s = factors(matrix, k).s
    return _ordinary(matrix, k) and s[-1] > 0.02 * s[0] and 0.5 <= power <= 1


LSA = Op(
    lsa,
    lsa_model,
    fixed=lambda: [
        Group(
            "plain",
            "the exponent, and which side is returned",
            product(
                [[[4, 0], [0, 1]], [[1, 2, 3], [4, 0, 7]], [[1, 4], [2, 0], [3, 7]]],
                (1, 2),
                (1.0, 0.5),
            ),
        ),
        Group(
            "scale",
            "a cut-off for singular values that ignores the matrix's size",
            [([[1e-6, 9.5e-7], [9.5e-7, 1e-6]], 2, 1.0)],
        ),
    ],
    draw=lambda random, size: [*draw(random, size), random.choice([1.0, 0.5])],
    faults=[
        fault(
            "wrong-exponent",
            "The singular values are raised to another power than the one given.",
            "Scale column i of U by sᵢ to that power.",
            *({"exponent": lambda p, c=c: c} for c in (0, 0.5, 1, 2)),
            *({"exponent": lambda p, c=c: c * p} for c in (2, 0.5, -1)),
        ),
        fault(
            "column-vectors",
            "It returns V·S^p, the vectors of the columns.",
            "Use U.",
            changed("matrix", transpose),
        ),
        CENTRED,
    ],
    sizes={3: 15, 8: 15},
    ordinary=_well_conditioned,
)
