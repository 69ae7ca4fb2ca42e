from vsem_ref.formulas import sgns

PIECE = {"sgns_loss": sgns.log_sigmoid}
