from vsem_ref.catalogue.shared.conventions import EPSILONS
from vsem_ref.formulas import cbow, sgns
from vsem_ref.oracle.definition import FLOAT16
from vsem_ref.oracle.definition.values import each_number

# The sum is at least 1, so a smaller ε is lost in its rounding.
ALIKE = {"noise_distribution": {"epsilon": [e for e in EPSILONS if e < 1e-13]}}


def _swapping(step):
    return lambda **args: dict(zip(["outputs", "inputs"], step(**args)))


def _in_half(step):
    return lambda **args: each_number(FLOAT16.round, step(**args)._asdict())


PLANTS = {
    step.__name__: {"matrices-swapped": _swapping(step), "half-precision": _in_half(step)}
    for step in (sgns.sgns_step, cbow.cbow_step)
}
