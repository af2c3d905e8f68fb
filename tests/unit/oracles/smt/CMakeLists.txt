assay_unit_tests(smt NO_MLIR)
