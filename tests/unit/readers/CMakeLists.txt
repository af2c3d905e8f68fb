assay_unit_tests(readers)

# The readers are compiled once more here, with coverage and sanitisers.
option(ASSAY_FUZZ_READERS "Define the target fuzz-readers" OFF)
if(ASSAY_FUZZ_READERS)
  set(instrumented passes/input/CaseText passes/input/RunLines
    passes/pipeline/Pipeline passes/pipeline/ShellWords
    oracles/refinement/text/Arguments oracles/refinement/text/Npy
    reports/records/Json reports/reproducers/Regression)
  list(TRANSFORM instrumented REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0.cpp")
  add_executable(fuzz-readers EXCLUDE_FROM_ALL
    libfuzzer/Entry.cpp Damage.cpp Readers.cpp ${instrumented})
  set_target_properties(fuzz-readers PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(fuzz-readers PRIVATE
    -fsanitize=fuzzer ${ASSAY_SANITIZER_FLAGS})
  target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_libraries(fuzz-readers PRIVATE MLIRAssay)
endif()
