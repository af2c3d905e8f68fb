add_executable(assay-trust)
assay_sources(assay-trust)
target_link_libraries(assay-trust PRIVATE MLIRAssay)
add_dependencies(assay-trust plugins)
