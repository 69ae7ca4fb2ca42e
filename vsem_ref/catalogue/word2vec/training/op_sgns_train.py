"""sgns_train. Whatever its random numbers, a right trainer ends at Levy and Goldberg's optimum."""

from vsem_ref.catalogue.word2vec.training import cases
from vsem_ref.catalogue.word2vec.training.assess import assess, bounds
from vsem_ref.catalogue.word2vec.training.faults import FAULTS
from vsem_ref.formulas.levy_goldberg import sgns_optimum
from vsem_ref.formulas.training import sgns_train
from vsem_ref.oracle.definition import Args, StatisticalOp


def _optimum(args: Args) -> object:
    return sgns_optimum(args["sentences"], args["window"], args["negatives"], args["alpha"])


OP = StatisticalOp(
    reference=sgns_train,
    parameters=[*cases.Question._fields, "seed"],
    groups=cases.groups,
    axes=[cases.TOKENS],
    draw=cases.draw,
    draws={question.dimension: 1 for question in (cases.SHORT, cases.FIRST, cases.SECOND)},
    faults=FAULTS,
    optimum=_optimum,
    bounds=bounds,
    assess=assess,
)
