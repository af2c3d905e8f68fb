assay_unit_tests(tiling-generators)
