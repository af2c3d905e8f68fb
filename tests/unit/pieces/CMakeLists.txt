assay_unit_tests(pieces)
