assay_component(slots)
