assay_component(transform-generators)
