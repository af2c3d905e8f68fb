assay_component(coverage)
