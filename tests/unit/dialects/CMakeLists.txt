assay_unit_tests(dialects)
