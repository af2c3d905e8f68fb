assay_unit_tests(isolation NO_MLIR)
