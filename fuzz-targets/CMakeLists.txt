add_subdirectory(coverage)
assay_component(fuzz-targets)
add_subdirectory(engines)
