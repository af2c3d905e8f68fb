assay_component(structured)
