assay_component(tiling-generators)
