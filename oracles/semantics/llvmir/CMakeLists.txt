assay_component(llvmir)
