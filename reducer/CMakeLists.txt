assay_component(reducer)
