"""A symmetric table of which half is kept. Which half depends on how the words are numbered."""

from functools import partial

from vsem_ref.formulas.counts import Table
from vsem_ref.oracle.definition import Expected, Mismatch, Property, Sparse, Tolerance
from vsem_ref.oracle.definition.values import keyed, number
from vsem_ref.oracle.judging.compare import compare, tolerances


def of(table: Table, full: Expected) -> Expected:
    """Any answer that gives the full table when it is mirrored. The example is alphabetical."""
    upper = Sparse()
    for word, row in table.items():
        upper[word] = Sparse({other: x for other, x in row.items() if word <= other})
    holds = Property(partial(_verify, full), partial(_bounds, full))
    return full._replace(value=upper, slack=0.0, holds=holds)


def _bounds(full: Expected, tolerance: Tolerance) -> dict[str, object]:
    return {"rule": "triangle", "mirrored": full.value, "tolerances": tolerances(full, tolerance)}


def _verify(full: Expected, answer: object, tolerance: Tolerance) -> None:
    mirrored: dict[object, dict[object, float]] = {}
    for word, row in keyed(answer).items():
        for other, value in keyed(row, f"[{word!r}]").items():
            if x := number(value, f"[{word!r}][{other!r}]"):
                if other in mirrored.setdefault(word, {}):
                    raise Mismatch(f"the pair of {word!r} and {other!r} is in both of its cells")
                mirrored[word][other] = mirrored.setdefault(other, {})[word] = x
    compare(full, mirrored, tolerance)
