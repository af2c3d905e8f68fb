assay_component(engines)
add_subdirectory(entries)
