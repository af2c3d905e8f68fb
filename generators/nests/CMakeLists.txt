assay_component(loop-nests)
