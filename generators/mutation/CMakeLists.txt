assay_component(mutation)
