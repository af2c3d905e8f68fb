assay_component(native)
