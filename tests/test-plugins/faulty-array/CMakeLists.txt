assay_plugin(faulty-array TEST_ONLY)
target_link_libraries(plugin-faulty-array PRIVATE array-dialects array-transforms)
