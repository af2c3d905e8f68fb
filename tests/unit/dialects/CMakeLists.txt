assay_unit_tests(dialects)
target_compile_definitions(dialects-tests PRIVATE
  ASSAY_OPS_TABLE="${CMAKE_CURRENT_SOURCE_DIR}/ops.table")
