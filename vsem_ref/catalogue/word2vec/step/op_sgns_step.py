"""sgns_step."""

from collections.abc import Iterator

from vsem_ref.catalogue.word2vec.step import cases, conventions, faults, formula, model, probes
from vsem_ref.formulas.sgns import sgns_step
from vsem_ref.oracle.definition import Group, Op


def _groups() -> Iterator[Group]:
    return cases.groups(plain=[[0]], varied=[[0], [1], [2]], tall=[[299]], arguments=cases.for_sgns)


OP = Op(
    reference=sgns_step,
    parameters=["inputs", "outputs", "target", "positive", "negatives", "rate"],
    vectors=["inputs", "outputs"],
    groups=_groups,
    axes=cases.axes(cases.wide, cases.for_sgns),
    crossings=cases.crossings((1,), cases.for_sgns),
    draw=lambda random, size: cases.for_sgns(cases.draw(random, size)),
    draws={3: 50, 10: 30, 300: 3},
    ordinary=cases.ordinary,
    edge=cases.edge,
    realistic=lambda: map(cases.for_sgns, cases.realistic()),
    cost=cases.cost,
    conventions=conventions.OF_BOTH,
    libraries=conventions.LIBRARIES,
    steps=formula.sgns_steps,
    variant=model.variant,
    model=model.model,
    faults=faults.FAULTS,
    experiments=probes.EXPERIMENTS,
    changes_arguments=True,
    explained=True,
)
