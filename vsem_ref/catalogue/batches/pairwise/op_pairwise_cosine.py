"""pairwise_cosine."""

from vsem_ref.catalogue.batches import rows
from vsem_ref.catalogue.batches.pairwise import cases, faults, model
from vsem_ref.catalogue.cosine.guards import GUARDS
from vsem_ref.catalogue.cosine.model import RESULT, ZERO_PAIR
from vsem_ref.formulas.vectors import pairwise_cosine
from vsem_ref.oracle.definition import Op

OP = Op(
    reference=pairwise_cosine,
    parameters=["a", "b"],
    vectors=["a", "b"],
    groups=cases.groups,
    axes=cases.AXES,
    draw=cases.draw,
    draws={3: 20, 8: 10, 40: 4},
    ordinary=lambda a, b: rows.in_range(a, b),
    edge=lambda a, b: rows.edge(a, b),
    realistic=cases.realistic,
    conventions=[RESULT, ZERO_PAIR, *GUARDS],
    steps=model.steps,
    variant=model.variant,
    model=model.model,
    faults=faults.FAULTS,
    has_undefined=True,
)
