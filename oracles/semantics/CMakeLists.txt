assay_component(semantics)
