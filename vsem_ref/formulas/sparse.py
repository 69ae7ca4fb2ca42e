"""A matrix that is mostly zeros, kept so that its products cost nothing for those."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from vsem_ref.formulas.vectors import Vector

Entries = Mapping[int, float]  # the non-zero entries of a row or column, by their places


class Line(NamedTuple):
    """A row or a column."""

    places: list[int]
    values: list[float]
    pick: Callable[[Vector], Vector]  # fetches another vector's entries at those places


class SparseMatrix(NamedTuple):
    rows: list[Line]
    columns: list[Line]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.columns)

    def times(self, v: Vector) -> list[float]:
        """A·v."""
        return _dots(self.rows, v)

    def transposed(self) -> "SparseMatrix":
        """Aᵀ."""
        return SparseMatrix(self.columns, self.rows)

    def squared(self) -> "SparseMatrix":
        """AᵀA: the dot product of each two columns, taken once, along the sparser of them."""
        order = sorted(range(self.width), key=lambda j: len(self.columns[j].places))
        square: list[dict[int, float]] = [{} for _ in order]
        for done, j in enumerate(order, 1):
            sparser = [self.columns[i] for i in order[:done]]
            for i, x in zip(order, _dots(sparser, _dense(self.columns[j], self.height))):
                square[i][j] = square[j][i] = x
        return sparse_matrix(square, self.width)


def sparse_matrix(rows: Sequence[Entries], width: int, divisor: float = 1.0) -> SparseMatrix:
    """The matrix with these rows, each entry divided by `divisor`.

    >>> a = sparse_matrix([{0: 4, 2: 6}, {}], width=3)
    >>> a.times([1, 1, 1]), a.transposed().times([1, 1])
    ([10.0, 0.0], [4.0, 0.0, 6.0])
    """
    columns: list[dict[int, float]] = [{} for _ in range(width)]
    for i, row in enumerate(rows):
        for j, x in row.items():
            columns[j][i] = x
    return SparseMatrix(
        rows=[_line(row, divisor) for row in rows],
        columns=[_line(column, divisor) for column in columns],
    )


def _line(entries: Entries, divisor: float) -> Line:
    # An itemgetter returns a tuple only for two places or more. `_dots` never reaches the spares.
    pick = itemgetter(*entries, 0, 0)
    return Line(list(entries), [x / divisor for x in entries.values()], pick)


def _dots(lines: Sequence[Line], v: Vector) -> list[float]:
    return [sum(map(mul, values, pick(v)), 0.0) for _, values, pick in lines]


def _dense(line: Line, length: int) -> list[float]:
    v = [0.0] * length
    for place, x in zip(line.places, line.values):
        v[place] = x
    return v
