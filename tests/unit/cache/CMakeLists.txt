assay_unit_tests(cache)
target_sources(cache-tests PRIVATE
  ${PROJECT_SOURCE_DIR}/plugins/cache/MinCut.cpp)
