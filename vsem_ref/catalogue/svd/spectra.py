"""What a matrix's singular values say of it: whether it is degenerate, and how."""

from functools import lru_cache
from itertools import pairwise

from vsem_ref.formulas.svd import svd
from vsem_ref.formulas.vectors import Matrix, Vector, norm

SMALL_SIDE = 8  # Libraries change to another algorithm from about twice as many rows or columns.
NOTHING = 1e-9  # of the largest value. Rounding leaves less than this of a zero, or of a tie's gap.
NEAR = 0.97  # Where a value is a greater share of the one before, an iteration is slow.
A_TENTH_APART = 0.9 - NOTHING
SMALL = 1e-3  # of the largest value. Squaring the matrix costs a smaller one half of its digits.
USUAL_SIZES = 1e-2, 1e4  # of the largest value. Outside, fixed thresholds and overflow show.
ORDINARY_SIZES = 1e-6, 1e10  # of the root of the sum of squares
FEWEST_SPARE = 5  # vectors beyond k that a randomised method works with; most take 10
REMEMBERED = 4096  # A diagnosis asks after each case's matrix many times, and no op has more.


def spectrum(matrix: Matrix) -> Vector:
    """All the singular values, the largest first."""
    return _spectrum(tuple(map(tuple, matrix)))


@lru_cache(REMEMBERED)
def _spectrum(matrix: Matrix) -> Vector:
    return svd(matrix, shorter_side(matrix)).s


def shorter_side(matrix: Matrix) -> int:
    return min(len(matrix), len(matrix[0]))


def rank(values: Vector) -> int:
    return sum(value > NOTHING * values[0] for value in values)


def is_singular(values: Vector) -> bool:
    return rank(values) < len(values)


def is_ordinary(matrix: Matrix) -> bool:
    least, most = ORDINARY_SIZES
    return least <= norm(map(norm, matrix)) <= most


def has_near_ties(matrix: Matrix, k: int) -> bool:
    return any(NEAR < ratio < 1 - NOTHING for ratio in _ratios(spectrum(matrix)[: k + 1]))


def is_clear_cut(matrix: Matrix, k: int) -> bool:
    """Whether the kth value stands apart from the next and from 0, so k vectors span one space."""
    values = [*spectrum(matrix), 0.0]
    return values[k] < NEAR * values[k - 1] and values[k - 1] > SMALL * values[0]


def is_approximated(matrix: Matrix, k: int) -> bool:
    """A randomised method is exact where its vectors span the whole of the shorter side."""
    return shorter_side(matrix) > k + FEWEST_SPARE


def edge(matrix: Matrix, k: int) -> str:
    values, (least, most) = spectrum(matrix), USUAL_SIZES
    if is_singular(values):
        return "matrices of low rank"
    if _closest(values, k) > 1 - NOTHING:
        return "tied singular values"
    if len(values) > SMALL_SIDE:  # Among so many values, some are always close, and some small.
        return ""
    if _closest(values, k) > NEAR:
        return "nearly tied singular values"
    if values[k - 1] < SMALL * values[0]:
        return "very small singular values"
    if values[0] < least:
        return "very small numbers"
    return "large numbers" if values[0] > most else ""


def traits(matrix: Matrix, k: int) -> dict[str, bool]:
    values = spectrum(matrix)
    return {
        "two singular values are equal": _closest(values, k) > 1 - NOTHING,
        "two singular values are within a tenth of each other": _closest(values, k) > A_TENTH_APART,
        "one of the singular values asked for is 0": rank(values) < k,
        f"both sides are {2 * SMALL_SIDE} or more": len(values) >= 2 * SMALL_SIDE,
        "k is less than the shorter side": k < len(values),
        "k is the whole of the shorter side": k == len(values),
    }


def _closest(values: Vector, k: int) -> float:
    """How near any of the first k values is to the next: 1 for a tie."""
    return max(_ratios(values[: k + 1]), default=0)


def _ratios(values: Vector) -> list[float]:
    return [smaller / larger for larger, smaller in pairwise(values[: rank(values)])]
