assay_component(reports)
