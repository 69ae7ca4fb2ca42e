import math

from vsem_ref import cosine
from vsem_ref.catalogue.shared.conventions import EPSILONS

# A smaller guard is lost in rounding, and so is a floor under lengths that are at least 1e-6.
GUARDS_ALIKE = {
    "guard": ["floor-each"],
    "epsilon": [e for e in EPSILONS if e < 1e-20],
    "root_epsilon": [e for e in EPSILONS if e < 1e-20],
}
ALIKE = {"cosine": GUARDS_ALIKE}


def on_unsigned_codes(v, w):
    return cosine(*([round(127 * x / math.hypot(*u)) + 128 for x in u] for u in (v, w)))


PLANTS = {"cosine": {"quantised-with-offset": on_unsigned_codes}}
