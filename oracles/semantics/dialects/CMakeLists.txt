assay_component(dialects)
