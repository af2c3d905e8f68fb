assay_component(refinement)
