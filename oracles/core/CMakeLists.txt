assay_component(core NO_MLIR)
