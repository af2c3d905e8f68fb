assay_component(linalg-programs)
