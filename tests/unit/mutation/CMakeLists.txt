assay_unit_tests(mutation)
