add_library(array-transforms OBJECT)
assay_sources(array-transforms)
target_link_libraries(array-transforms PRIVATE array-dialects)
add_dependencies(array-transforms array-generated)
