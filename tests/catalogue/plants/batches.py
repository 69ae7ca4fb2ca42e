from tests.catalogue.plants.cosine import GUARDS_ALIKE
from vsem_ref.catalogue.shared.conventions import EPSILONS

ALIKE = {
    "pairwise_cosine": GUARDS_ALIKE,
    # A floor changes only the mean of no tokens. A small ε is lost beside a count of 1.
    "mean_pool": {"guard": ["floor"], "epsilon": [e for e in EPSILONS if e < 1e-13]},
}
NEEDS = {"mean_pool": {"epsilon": {"guard": "add"}}}
