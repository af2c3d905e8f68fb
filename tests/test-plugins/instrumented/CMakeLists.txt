# Only Weigh.c has the compiler's counters and a sanitiser.
execute_process(COMMAND ${CMAKE_C_COMPILER}
  -print-file-name=libclang_rt.ubsan_standalone-${CMAKE_SYSTEM_PROCESSOR}.so
  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS ${runtime} OR ASSAY_SANITIZE OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()
add_library(instrumented-code OBJECT Weigh.c)
target_compile_options(instrumented-code PRIVATE -O0
  -fsanitize=fuzzer-no-link,signed-integer-overflow)
assay_plugin(instrumented TEST_ONLY)
target_link_libraries(plugin-instrumented PRIVATE instrumented-code ${runtime})
