"""add_k_ppmi."""

from functools import partial

from vsem_ref.catalogue.pmi import cases, clipping, conventions, cost, faults, model
from vsem_ref.catalogue.pmi.model import Given, Steps, Sums, shares
from vsem_ref.catalogue.shared.arithmetic import fails_unless
from vsem_ref.catalogue.shared.faults import ROUNDED
from vsem_ref.formulas.association import add_k_ppmi
from vsem_ref.formulas.vectors import Vector, scale
from vsem_ref.oracle.definition import Fault, Op


def _before_adding(sums: Vector, added: float) -> Vector:
    old = [x - added for x in sums]
    fails_unless(min(old) > 0.5)  # Counts are whole, so anything less is an empty row or column.
    return old


def _old_total(sums: Sums, given: Given) -> float:
    return sums.total - given.k * len(sums.rows) * len(sums.columns)


def _old_words(sums: Sums, given: Given) -> Vector:
    return scale(_before_adding(sums.rows, given.k * len(sums.columns)), 1 / sums.total)


def _old_contexts(sums: Sums, given: Given) -> Vector:
    return shares(_before_adding(sums.columns, given.k * len(sums.rows)))


def _with_the_old_total(power: int, sums: Sums, given: Given) -> Vector:
    return scale(shares(sums.rows), (sums.total / _old_total(sums, given)) ** power)


FAULTS = [
    Fault(
        "zeros-not-smoothed",
        "k is added only to some cells: those that were seen, or those that were not.",
        "Add it to every cell.",
        Steps(add_k=lambda n, k: n + k if n else 0),
        Steps(add_k=lambda n, k: n or k),
    ),
    Fault(
        "k-ignored",
        "A constant is added in place of k, or nothing is.",
        "Add the k that is given.",
        Steps(add_k=lambda n, k: n + 1),
        Steps(add_k=lambda n, k: n),
    ),
    Fault(
        "stale-marginals",
        "The marginals, or the total, are taken before k is added.",
        "Sum the table after adding k.",
        Steps(p_word=_old_words, p_context=_old_contexts),
        Steps(p_word=partial(_with_the_old_total, 1)),  # in all three probabilities
        Steps(p_word=partial(_with_the_old_total, -1)),  # in P(w,c) alone
    ),
    clipping.NOT_CLIPPED,
    clipping.ABSOLUTE_VALUE,
    *faults.IN_THE_RATIO,
    faults.MISSING_LOGARITHM,
    faults.INTEGER_RESULT,
    ROUNDED,
]

OP = Op(
    reference=add_k_ppmi,
    parameters=["counts", "k"],
    groups=partial(cases.groups, [(0.5,)], also=[(1.0,), (2.0,), (0.1,)], tiny=(0, 1)),
    axes=cases.axes([1.0], most_words=65),
    crossings=cases.crossings([1.0], smoothed=[0.5]),
    draw=lambda random, size: (cases.draw_table(random, size), random.choice([0.1, 1.0, 2.0])),
    draws={3: 15, 8: 10},
    realistic=partial(cases.realistic, [1.0]),
    conventions=conventions.OF_ADD_K_PPMI,
    steps=conventions.steps_of_ppmi,
    faults=FAULTS,
    ordinary=cases.ordinary,
    edge=cases.edge,
    traits=cases.traits,
    cost=cost.of_a_difference,
    variant=model.variant,
    model=model.model,
)
