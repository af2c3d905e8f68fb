assay_component(generators)
