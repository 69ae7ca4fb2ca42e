"""Which row or column of one file is which of another: by name, and otherwise by position."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from vsem_ref.files.matrices import Matrix
from vsem_ref.files.tables.cells import counts_from
from vsem_ref.workflows.audit.arrays import Ints

Way = TypeVar("Way")  # one way to turn the files
Names = list[str] | None
NAMES_SHOWN = 3


class Side(NamedTuple):
    """The rows of a file, or its columns."""

    owner: str  # "the counts"
    length: int
    names: Names


class Match(NamedTuple):
    how: str
    places: Ints | None = None  # in the second side, of each line of the first, if they differ

    def moved(self, lines: Ints) -> Ints:
        return lines if self.places is None else self.places[lines]

    def names(self, of_first: Names, of_second: Names) -> Names:
        """In the order of the second side, from whichever has them."""
        return (words(of_second) or words(of_first)) if self.places is None else of_second


BY_POSITION = Match("by position")


def words(names: Names) -> Names:
    """The same, unless they only number the lines, as pandas and R do by default."""
    return None if not names or counts_from(0, names) or counts_from(1, names) else names


def sides(owner: str, matrix: Matrix) -> tuple[Side, Side]:
    height, width = matrix.values.shape
    return Side(owner, height, matrix.rows), Side(owner, width, matrix.columns)


def turned(matrix: Matrix, is_turned: bool) -> Matrix:
    return Matrix(matrix.values.T, matrix.columns, matrix.rows) if is_turned else matrix


def aligned(ways: Mapping[Way, Sequence[tuple[Side, Side]]]) -> list[tuple[Way, Sequence[Match]]]:
    """The ways in which each pair of sides can be matched. Shared names outweigh a shape that fits.

    Raises a ValueError where the names agree only in part.
    """
    ways = {way: [_comparable(*pair) for pair in pairs] for way, pairs in ways.items()}
    shared = {way: sum(_shared_names(*pair) for pair in pairs) for way, pairs in ways.items()}
    found: list[tuple[Way, Sequence[Match]]] = []
    objections = []
    for way, pairs in ways.items():
        if shared[way] == max(shared.values()):
            try:
                found += [(way, both) for both in product(*(_matches(*pair) for pair in pairs))]
            except ValueError as objection:
                objections.append(objection)
    if objections and not found:
        raise objections[0]
    return found


def _comparable(first: Side, second: Side) -> tuple[Side, Side]:
    """Where no name is shared as it stands, one file may have them all in another letter case."""
    if _shared_names(first, second):
        return first, second
    return _in_lower_case(first), _in_lower_case(second)


def _in_lower_case(side: Side) -> Side:
    return side._replace(names=side.names and [name.lower() for name in side.names])


def _shared_names(first: Side, second: Side) -> int:
    return len(set(words(first.names) or ()).intersection(words(second.names) or ()))


def _matches(first: Side, second: Side) -> list[Match]:
    both_named = bool(words(first.names) and words(second.names))
    if first.names and second.names and Counter(first.names) == Counter(second.names):
        if first.names == second.names:
            return [Match("by name") if both_named else BY_POSITION]
        by_name = Match("by name, in another order", _places(first.names, second.names))
        # Beside shuffled numbers, 0, 1, 2 may be the same labels in order, or a fresh numbering.
        return [by_name] if both_named else [by_name, BY_POSITION]
    if shared := _shared_names(first, second):
        raise ValueError(
            f"the names agree only in part, so the cells cannot be matched: {shared:,} are shared;"
            f" {_surplus(first, second)}, and {_surplus(second, first)}"
        )
    if first.length != second.length:
        return []
    return [Match("by position, as no name is shared") if both_named else BY_POSITION]


def _places(first: list[str], second: list[str]) -> Ints:
    place = {name: i for i, name in enumerate(second)}
    if len(place) < len(second):
        ((name, _),) = Counter(second).most_common(1)
        raise ValueError(f"the names are in another order, and {name!r} is there more than once")
    return np.array([place[name] for name in first])


def _surplus(side: Side, other: Side) -> str:
    names = list((Counter(side.names) - Counter(other.names)).elements())
    if not names:
        return f"none is only in {side.owner}"
    shown = ", ".join(repr(name[:40]) for name in names[:NAMES_SHOWN])
    more = ", …" if len(names) > NAMES_SHOWN else ""
    return f"{len(names):,} only in {side.owner} ({shown}{more})"
