assay_component(passes)
add_subdirectory(plugins)
