assay_unit_tests(array)
target_link_libraries(array-tests PRIVATE array-dialects)
