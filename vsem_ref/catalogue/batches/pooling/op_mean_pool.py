"""mean_pool."""

from vsem_ref.catalogue.batches.pooling import cases, conventions, faults, model
from vsem_ref.formulas.documents import mean_pool
from vsem_ref.oracle.definition import Op

OP = Op(
    reference=mean_pool,
    parameters=["batch", "mask"],
    vectors=["batch"],
    groups=cases.groups,
    axes=cases.AXES,
    crossings=cases.CROSSINGS,
    draw=cases.draw,
    draws={3: 20, 8: 10, 24: 4},
    edge=cases.edge,
    traits=cases.traits,
    realistic=cases.realistic,
    conventions=conventions.CONVENTIONS,
    steps=model.steps,
    variant=model.variant,
    model=model.model,
    faults=faults.FAULTS,
    has_undefined=True,
)
