# The programs of the engines, each where its runtime exists.

add_custom_target(engines)
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mlir-assay)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpora/seeds
  ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mlir-assay/seeds SYMBOLIC)

function(assay_engine name source)
  add_executable(mlir-assay-${name} ${source})
  target_link_libraries(mlir-assay-${name} PRIVATE MLIRAssay ${ARGN})
  add_dependencies(mlir-assay-${name} plugins)
  add_dependencies(engines mlir-assay-${name})
endfunction()

set(ASSAY_LIBFUZZER -fsanitize=fuzzer CACHE STRING
  "The flag or the library that links libFuzzer")
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LIBRARIES ${ASSAY_LIBFUZZER})
if(NOT ASSAY_HAS_LIBFUZZER)
  unset(ASSAY_HAS_LIBFUZZER CACHE)
endif()
check_cxx_source_compiles(
  "extern \"C\" int LLVMFuzzerTestOneInput(const char *, long) { return 0; }"
  ASSAY_HAS_LIBFUZZER)
if(ASSAY_HAS_LIBFUZZER)
  assay_engine(libfuzzer LibFuzzer.cpp ${ASSAY_LIBFUZZER})
endif()

find_file(ASSAY_AFL_RUNTIME afl-compiler-rt.o HINTS ENV AFL_PATH
  PATHS /usr /usr/local PATH_SUFFIXES lib/afl lib64/afl)
if(ASSAY_AFL_RUNTIME)
  assay_engine(afl Afl.cpp ${ASSAY_AFL_RUNTIME})
  # afl-fuzz loads this, so it links nothing else, not even a sanitiser.
  add_library(MLIRAssayMutator MODULE AflMutator.cpp)
  target_include_directories(MLIRAssayMutator PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(MLIRAssayMutator PRIVATE -fno-sanitize=all)
  target_link_options(MLIRAssayMutator PRIVATE -fno-sanitize=all)
  add_dependencies(engines MLIRAssayMutator)
endif()
