assay_unit_tests(ir NO_MLIR)
