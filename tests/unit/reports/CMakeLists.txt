assay_unit_tests(reports NO_MLIR)
