assay_unit_tests(tiling-contract)
target_sources(tiling-contract-tests PRIVATE
  ${PROJECT_SOURCE_DIR}/plugins/tiling/Contract.cpp)
