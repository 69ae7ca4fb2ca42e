from vsem_ref.catalogue.shared.conventions import EPSILONS

NEEDS = {"ndcg": {"gains-differ": {"gain": "exponential"}}}

LOST_IN_ROUNDING = [e for e in EPSILONS if e < 1e-13]
LONG_CUTOFFS = [100, 1000]  # Only the large cases reach them.
ALIKE = {
    "spearman": {"epsilon": LOST_IN_ROUNDING},
    # No vector is short enough to meet a floor.
    "dat": {
        "guard": ["floor", "floor-each"],
        "epsilon": LOST_IN_ROUNDING,
        "root_epsilon": LOST_IN_ROUNDING,
    },
    "average_precision": {"epsilon": LOST_IN_ROUNDING, "cutoff": LONG_CUTOFFS},
    "recall": {"epsilon": LOST_IN_ROUNDING},
    "reciprocal_rank": {"cutoff": LONG_CUTOFFS},
    "ndcg": {"epsilon": LOST_IN_ROUNDING},
}
