assay_component(fuzz-targets)
