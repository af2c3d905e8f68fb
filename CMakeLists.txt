cmake_minimum_required(VERSION 3.25)
project(mlir-assay VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(ASSAY_WERROR "Treat compiler warnings as errors" ON)
option(ASSAY_BUILD_TESTS "Build the tests and the benchmarks" ON)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
find_path(Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
find_path(ISL_INCLUDE_DIR isl/flow.h REQUIRED)
find_library(ISL_LIBRARY isl REQUIRED)

include(cmake/Components.cmake)
include(cmake/Sanitizers.cmake)

assay_components(isolation passes oracles generators reports reducer dialects
  fuzz-targets)
target_compile_definitions(assay-passes-runners PRIVATE
  ASSAY_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
target_compile_definitions(assay-passes-code PRIVATE
  ASSAY_LLVM_LIBRARY_DIR="${LLVM_LIBRARY_DIR}")
add_subdirectory(isolation/preload)
add_subdirectory(plugins)
add_subdirectory(fuzz-targets/engines/entries)
add_subdirectory(driver)

include(cmake/Install.cmake)

if(ASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
