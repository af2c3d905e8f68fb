assay_component(pieces)
