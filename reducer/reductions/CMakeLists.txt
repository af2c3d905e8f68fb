assay_component(reductions)
