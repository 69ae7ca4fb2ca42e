"""pmi."""

import math
from functools import partial
from operator import add

from vsem_ref.catalogue.pmi import cases, conventions, cost, faults, model, probes, siblings
from vsem_ref.catalogue.pmi.model import Steps
from vsem_ref.formulas.pmi import pmi
from vsem_ref.oracle.definition import Fault, Op

_LOG_GUARDS = [partial(form, e) for form in (add, max) for e in (1e-8, 1e-9, 1e-10, 1e-12, 1e-15)]
AT_ZERO_COUNTS = [
    conventions.ZERO_COUNT_IS_FINITE.made_by(
        Steps(unseen=-1.0), *(Steps(log_guard=guard) for guard in _LOG_GUARDS)
    ),
    Fault(
        "zero-count-fails",
        "A zero count gives NaN or an error.",
        "Return −Infinity for it before taking the logarithm.",
        Steps(unseen=math.nan),
    ),
]

OP = Op(
    reference=pmi,
    parameters=["counts", "alpha"],
    groups=partial(cases.groups, [(1.0,), (0.75,)], also=[(1.0,)], tiny=(0, 1, 3)),
    axes=cases.axes([1.0], most_words=130),
    crossings=cases.crossings([1.0], smoothed=[0.75]),
    draw=lambda random, size: (cases.draw_table(random, size), cases.draw_alpha(random)),
    draws={3: 50, 8: 30, 45: 3},
    realistic=partial(cases.realistic, [1.0]),
    conventions=conventions.OF_PMI,
    measure=partial(siblings.measure, [siblings.ADD_K.key, siblings.BUILT_IN_ALPHA.key]),
    steps=conventions.steps_of_pmi,
    faults=[
        *AT_ZERO_COUNTS,
        *faults.IN_THE_SMOOTHING,
        *faults.IN_THE_RATIO,
        *faults.IN_THE_ARITHMETIC,
    ],
    experiments=[partial(probes.parts_of_the_formula, {"alpha": 1.0})],
    has_undefined=True,
    ordinary=cases.ordinary,
    edge=cases.edge,
    traits=cases.traits,
    cost=cost.of_a_difference,
    variant=model.variant,
    model=model.model,
    explained=True,
)
