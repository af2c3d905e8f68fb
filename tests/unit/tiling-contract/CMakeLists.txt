assay_unit_tests(tiling-contract)
target_sources(tiling-contract-tests PRIVATE
  ${PROJECT_SOURCE_DIR}/passes/plugins/tiling/Contract.cpp)
