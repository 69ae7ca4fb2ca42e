ON_UNIT_VECTORS = [
    "bias_direction",
    "neutralise",
    "equalise",
    "direct_bias",
    "relative_norm_distance",
]
