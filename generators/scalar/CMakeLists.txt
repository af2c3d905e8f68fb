assay_component(scalar)
