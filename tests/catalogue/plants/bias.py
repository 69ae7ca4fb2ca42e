from vsem_ref.formulas import vectors

ON_UNIT_VECTORS = [
    "bias_direction",
    "neutralise",
    "equalise",
    "direct_bias",
    "relative_norm_distance",
]
PIECE = dict.fromkeys(ON_UNIT_VECTORS, vectors.unit) | {"weat": vectors.norm}
