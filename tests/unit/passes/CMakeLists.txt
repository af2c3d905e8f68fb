assay_unit_tests(passes)
