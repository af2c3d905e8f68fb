assay_component(promises)
