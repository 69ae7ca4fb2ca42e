"""The SVD of the small, two-banded matrix B that Lanczos's method leaves, by the QR algorithm.

Turning two rows of B, or two columns, changes none of its singular values. Well-chosen turns wear
the upper band away, and the values are then on the diagonal. The turns of the columns, taken
together, are the right singular vectors.
"""

import math
from typing import NamedTuple

from vsem_ref.formulas.orthogonal import ROUNDING
from vsem_ref.formulas.vectors import Vector

Turn = tuple[int, float, float]  # columns i and i + 1, and the angle's cosine and sine

# Two or three sweeps find a value. The limit only keeps a failure from becoming an endless loop.
MOST_SWEEPS = 100


class Diagonalised(NamedTuple):
    values: list[float]  # the singular values, in no order
    turns: list[Turn]

    def vector(self, place: int) -> list[float]:
        """The right singular vector of one value: its axis, with all the turns undone."""
        v = [0.0] * len(self.values)
        v[place] = 1.0
        for i, cos, sin in reversed(self.turns):
            x, y = v[i], v[i + 1]
            v[i], v[i + 1] = cos * x - sin * y, sin * x + cos * y
        return v

    def last_entries(self) -> list[float]:
        """The last entry of every such vector, for the price of one vector."""
        row = [0.0] * len(self.values)
        row[-1] = 1.0
        for i, cos, sin in self.turns:
            x, y = row[i], row[i + 1]
            row[i], row[i + 1] = cos * x + sin * y, cos * y - sin * x
        return row


def diagonalise(diagonal: Vector, above: Vector) -> Diagonalised:
    """The SVD of the matrix with this diagonal, and these entries just above it.

    >>> [round(s, 12) for s in sorted(diagonalise([2, 2], above=[3]).values)]
    [1.0, 4.0]
    """
    d, e = list(diagonal), [*above, 0.0]
    zero = ROUNDING * max(map(abs, d + e))  # An entry below this counts as 0.
    turns: list[Turn] = []
    for last in reversed(range(len(d))):
        for _ in range(MOST_SWEEPS):
            first = _start_of_block(d, e, last, zero)
            if first == last:
                break
            turns += _sweep(d, e, first, last)
        else:
            raise ArithmeticError("the SVD did not converge")
    return Diagonalised([abs(x) for x in d], turns)


def _start_of_block(d: list[float], e: list[float], last: int, zero: float) -> int:
    """A zero in either band cuts B in two. Where the piece that ends at row `last` begins."""
    for i in reversed(range(last)):
        if abs(e[i]) <= zero:
            return i + 1
        if abs(d[i]) <= zero:
            _empty_row(d, e, i, last)
            return i + 1
    return 0


def _empty_row(d: list[float], e: list[float], row: int, last: int) -> None:
    """Turn a row whose diagonal is 0 against each row below, until its other entry is gone too."""
    stray, e[row] = e[row], 0.0
    for i in range(row + 1, last + 1):
        cos, sin, d[i] = _turn(d[i], stray)
        stray, e[i] = -sin * e[i], cos * e[i]


def _sweep(d: list[float], e: list[float], first: int, last: int) -> list[Turn]:
    """One QR step. Its first turn aims at a guessed singular value, which makes e[last − 1] shrink.

    That turn leaves a stray entry outside the bands. Each later turn clears it and leaves another
    further down, until it falls off the end.
    """
    guess = _guess(d[last - 1], e[last - 1], d[last])
    cos, sin, _ = _turn((d[first] - guess) * (1 + guess / d[first]), e[first])
    turns = []
    for i in range(first, last):
        turns.append((i, cos, sin))
        # Columns i and i + 1 turn, which leaves a stray below the diagonal.
        d[i], e[i] = cos * d[i] + sin * e[i], cos * e[i] - sin * d[i]
        stray, d[i + 1] = sin * d[i + 1], cos * d[i + 1]
        # Rows i and i + 1 turn to clear it, which leaves one above the upper band.
        cos, sin, d[i] = _turn(d[i], stray)
        e[i], d[i + 1] = cos * e[i] + sin * d[i + 1], cos * d[i + 1] - sin * e[i]
        if i + 1 < last:
            stray, e[i + 1] = sin * e[i + 1], cos * e[i + 1]
            cos, sin, e[i] = _turn(e[i], stray)
    return turns


def _guess(a: float, b: float, c: float) -> float:
    """Wilkinson's shift: a singular value of the corner [[a, b], [0, c]], the one nearer to c."""
    large = (math.hypot(a + c, b) + math.hypot(a - c, b)) / 2
    return large if abs(c) > math.hypot(a, b) else abs(a * c) / large


def _turn(x: float, y: float) -> tuple[float, float, float]:
    """The cosine and sine of the turn that takes (x, y) to (length, 0), and that length."""
    length = math.hypot(x, y)
    return (x / length, y / length, length) if length else (1.0, 0.0, 0.0)
