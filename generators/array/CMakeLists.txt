assay_component(array-generator)
