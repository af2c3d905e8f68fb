assay_unit_tests(slots)
