add_subdirectory(dialects)
add_subdirectory(transforms)

assay_plugin(array)
target_link_libraries(plugin-array PRIVATE array-dialects array-transforms)
