from vsem_ref.formulas import vectors

PIECE = {"document_mean": vectors.mean}
