assay_component(isolation NO_MLIR)
