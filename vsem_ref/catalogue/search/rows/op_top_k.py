"""top_k."""

from functools import partial

from vsem_ref.catalogue.batches import rows
from vsem_ref.catalogue.cosine.guards import GUARDS
from vsem_ref.catalogue.search import probes, recall
from vsem_ref.catalogue.search.conventions import RECALL, RESULT
from vsem_ref.catalogue.search.rows import cases, faults, model
from vsem_ref.formulas.neighbours import top_k
from vsem_ref.oracle.definition import Op

OP = Op(
    reference=top_k,
    parameters=["queries", "vectors", "k"],
    vectors=["queries", "vectors"],
    groups=cases.groups,
    axes=cases.AXES,
    draw=cases.draw,
    draws={3: 20, 8: 10, 40: 4},
    ordinary=lambda queries, vectors, k: rows.in_range(queries, vectors),
    edge=cases.edge,
    realistic=cases.realistic,
    cost=partial(probes.cost, model.read),
    conventions=[RESULT, model.LARGE_K, *GUARDS, RECALL],
    steps=model.steps,
    variant=model.variant,
    model=model.model,
    faults=faults.FAULTS,
    experiments=[partial(probes.rows_or_scores, model.read)],
    review=recall.review,
)
