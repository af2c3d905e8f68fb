assay_component(interpreter NO_MLIR)
