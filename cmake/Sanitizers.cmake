# ASSAY_SANITIZE builds our own code with AddressSanitizer and UBSan. MLIR stays
# as it is. Reports go to files, since a worker's output is not shown, and a
# worker may die without failing a test.

option(ASSAY_SANITIZE "Build with AddressSanitizer and UBSan (needs Clang)" OFF)

# The checks of `function` and `vptr` need every library to take part.
set(ASSAY_SANITIZER_FLAGS -fsanitize=address,undefined
  -fno-sanitize=function,vptr -fno-sanitize-recover=all
  -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizers/ignorelist.txt
  -fsanitize-address-use-after-return=never
  -fsanitize-address-outline-instrumentation
  -O1 -gline-tables-only -fno-omit-frame-pointer)
if(NOT ASSAY_SANITIZE)
  return()
endif()

target_compile_options(assay-settings INTERFACE ${ASSAY_SANITIZER_FLAGS})
target_link_options(assay-settings INTERFACE -fsanitize=address,undefined)

set(reports ${PROJECT_BINARY_DIR}/sanitizer-reports)
file(MAKE_DIRECTORY ${reports})
string(JOIN : ASSAY_SANITIZER_OPTIONS
  # Inline code of LLVM's allocators poisons memory that its library then uses.
  allow_user_poisoning=0 detect_container_overflow=0
  # Two plugins may define the same classes.
  detect_odr_violation=1
  # Tests crash on purpose, and expect to see the signal.
  handle_segv=0 handle_sigbus=0 handle_sigfpe=0 abort_on_error=1
  # Workers have limits on their resident memory.
  quarantine_size_mb=16 malloc_context_size=12 allocator_may_return_null=1
  "log_path='${reports}/report'")

# Every program that links the library gets the options, whoever starts it.
configure_file(cmake/sanitizers/Options.cpp.in SanitizerOptions.cpp @ONLY)
add_library(assay-sanitizer-options OBJECT
  ${PROJECT_BINARY_DIR}/SanitizerOptions.cpp)
target_link_libraries(MLIRAssay INTERFACE
  $<TARGET_OBJECTS:assay-sanitizer-options>)

# The tests find this before the stock mlir-opt.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir
  OUTPUT_VARIABLE runtime_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
find_file(ASSAY_SANITIZER_RUNTIME REQUIRED NO_DEFAULT_PATH
  NAMES libclang_rt.asan.so libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
  HINTS ${runtime_folder} ${runtime_folder}/../linux)
configure_file(cmake/sanitizers/mlir-opt.in bin/mlir-opt @ONLY
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
