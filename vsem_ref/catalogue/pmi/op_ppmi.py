"""ppmi."""

from functools import partial

from vsem_ref.catalogue.pmi import (
    cases,
    clipping,
    conventions,
    cost,
    faults,
    model,
    probes,
    siblings,
)
from vsem_ref.formulas.pmi import ppmi
from vsem_ref.oracle.definition import Op

_BUILT_IN = [siblings.ADD_K.key, siblings.SHIFT.key, siblings.BUILT_IN_ALPHA.key]

OP = Op(
    reference=ppmi,
    parameters=["counts", "alpha"],
    groups=partial(cases.groups, [(1.0,), (0.75,)], also=[(1.0,)], tiny=(0, 1, 3)),
    axes=cases.axes([1.0], most_words=260),  # That is more cells than 16 bits can number.
    crossings=cases.crossings([1.0], smoothed=[0.75]),
    draw=lambda random, size: (cases.draw_table(random, size), cases.draw_alpha(random)),
    draws={3: 50, 8: 30, 45: 3},
    realistic=partial(cases.realistic, [1.0]),
    conventions=conventions.OF_PPMI,
    measure=partial(siblings.measure, _BUILT_IN),
    steps=conventions.steps_of_ppmi,
    faults=[
        clipping.NOT_CLIPPED,
        clipping.ABSOLUTE_VALUE,
        clipping.WRONG_POINT,
        clipping.COUNTS_OVERWRITTEN,
        *clipping.AT_ZERO_COUNTS,
        *faults.IN_THE_SMOOTHING,
        *faults.IN_THE_RATIO,
        *faults.IN_THE_ARITHMETIC,
    ],
    experiments=[partial(probes.parts_of_the_formula, {"alpha": 1.0})],
    ordinary=cases.ordinary,
    edge=cases.edge,
    traits=cases.traits,
    cost=cost.of_a_difference,
    variant=model.variant,
    model=model.model,
    explained=True,
)
