"""sgns_loss."""

import math
from collections.abc import Sequence

from vsem_ref.catalogue.word2vec import scores
from vsem_ref.catalogue.word2vec.loss import bound, cases, conventions, faults, model, probes
from vsem_ref.formulas.sgns import sgns_loss
from vsem_ref.oracle.definition import Op
from vsem_ref.oracle.definition.values import finite


def _cost(before: Sequence[object], after: Sequence[object]) -> str:
    times = round(math.fsum(finite(list(after))) / math.fsum(finite(list(before))), 2)
    return "" if times == 1 else f"the mean loss is multiplied by {times:g}"


OP = Op(
    reference=sgns_loss,
    parameters=["target", "positive", "negatives"],
    vectors=["target", "positive", "negatives"],
    groups=cases.groups,
    axes=cases.AXES,
    crossings=cases.CROSSINGS,
    draw=cases.draw,
    draws={3: 60, 10: 40, 300: 8},
    ordinary=cases.ordinary,
    edge=cases.edge,
    realistic=scores.realistic,
    cost=_cost,
    conventions=conventions.ALL,
    libraries=conventions.LIBRARIES,
    measure=conventions.visible_guards,
    steps=model.steps,
    variant=model.variant,
    model=bound.model,
    faults=faults.FAULTS,
    experiments=[probes.terms],
    explained=True,
)
