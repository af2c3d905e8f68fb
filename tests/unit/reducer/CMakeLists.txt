assay_unit_tests(reducer)
