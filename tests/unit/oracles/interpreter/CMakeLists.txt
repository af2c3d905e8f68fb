assay_unit_tests(interpreter NO_MLIR)
