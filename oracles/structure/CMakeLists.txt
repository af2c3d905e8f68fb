assay_component(structure)
