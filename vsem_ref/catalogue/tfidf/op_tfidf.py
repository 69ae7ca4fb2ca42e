"""tfidf."""

from vsem_ref.catalogue.tfidf import (
    cases,
    conventions,
    cost,
    faults,
    invariances,
    measure,
    model,
    probes,
)
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.oracle.definition import Op

OP = Op(
    reference=tfidf,
    parameters=["documents"],
    groups=cases.groups,
    axes=cases.AXES,
    crossings=cases.CROSSINGS,
    draw=cases.draw,
    draws={3: 40, 8: 20, 40: 3},
    ordinary=lambda documents: any(documents),
    edge=cases.edge,
    traits=cases.traits,
    realistic=cases.realistic,
    cost=cost.of_a_difference,
    conventions=conventions.CONVENTIONS,
    libraries=conventions.LIBRARIES,
    measure=measure.of_trials,
    steps=model.steps,
    variant=model.variant,
    model=model.model,
    faults=faults.FAULTS,
    experiments=[probes.parts, invariances.broken],
    explained=True,
)
