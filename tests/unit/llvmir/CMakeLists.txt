assay_unit_tests(llvmir)
