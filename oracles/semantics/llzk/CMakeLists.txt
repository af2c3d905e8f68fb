assay_component(llzk-semantics)
