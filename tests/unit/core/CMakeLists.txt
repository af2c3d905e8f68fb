assay_unit_tests(core NO_MLIR)
