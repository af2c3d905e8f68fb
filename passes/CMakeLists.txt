assay_component(passes)
