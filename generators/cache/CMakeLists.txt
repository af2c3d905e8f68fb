assay_component(cache-generators)
