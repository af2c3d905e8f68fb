assay_unit_tests(fuzz-targets)
