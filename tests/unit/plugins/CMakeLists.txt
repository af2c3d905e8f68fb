assay_unit_tests(plugins)
target_link_libraries(plugins-tests PRIVATE array-dialects)
target_sources(plugins-tests PRIVATE
  ${PROJECT_SOURCE_DIR}/plugins/cache/MinCut.cpp
  ${PROJECT_SOURCE_DIR}/plugins/tiling/Contract.cpp)
