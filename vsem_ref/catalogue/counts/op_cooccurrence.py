"""cooccurrence."""

from collections.abc import Sequence
from typing import cast

from vsem_ref.catalogue.counts import cases, conventions, faults, model, probes
from vsem_ref.formulas.counts import Table, cooccurrence
from vsem_ref.oracle.definition import Op


def _is_symmetric(table: Table) -> bool:
    cells = [(word, other, x) for word, row in table.items() for other, x in row.items()]
    return all(bool(x) == bool(table.get(other, {}).get(word)) for word, other, x in cells)


def _cost(before: Sequence[object], after: Sequence[object]) -> str:
    if _is_symmetric(cast(Table, before[0])) and not _is_symmetric(cast(Table, after[0])):
        return "a word's row lacks some of the words that it occurs with"
    return ""


OP = Op(
    reference=cooccurrence,
    parameters=["sentences", "window"],
    groups=cases.groups,
    axes=cases.AXES,
    crossings=cases.CROSSINGS,
    draw=cases.draw,
    draws={3: 60, 8: 20, 25: 2},
    ordinary=cases.ordinary,
    edge=cases.edge,
    traits=cases.traits,
    realistic=cases.realistic,
    cost=_cost,
    conventions=conventions.CONVENTIONS,
    libraries=conventions.LIBRARIES,
    steps=model.steps,
    variant=model.variant,
    model=model.model,
    faults=faults.FAULTS,
    experiments=[probes.window],
)
