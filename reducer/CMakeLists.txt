add_subdirectory(reductions)
assay_component(reducer)
