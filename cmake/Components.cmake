# Compiler settings, and the functions that turn a folder into a target.

add_library(assay-settings INTERFACE)
target_include_directories(assay-settings INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(assay-settings SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_options(assay-settings INTERFACE
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  -fno-semantic-interposition
  $<$<BOOL:${ASSAY_WERROR}>:-Werror>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  # A time stamp in the precompiled header would defeat ccache.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
target_link_libraries(assay-settings INTERFACE MLIR LLVM)

# Parsing MLIR's dialect headers takes most of a file's compile time.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(assay-precompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(assay-precompiled PRIVATE assay-settings)
target_compile_options(assay-precompiled PRIVATE -fno-exceptions)
target_precompile_headers(assay-precompiled PRIVATE
  <llvm/ADT/TypeSwitch.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/LLVMIR/LLVMDialect.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/IRMapping.h>
  <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h>
  <mlir/Pass/Pass.h>
  <mlir/Pass/PassManager.h>)

add_library(MLIRAssay SHARED ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(MLIRAssay PUBLIC assay-settings PRIVATE ${Z3_LIBRARY}
  ${ISL_LIBRARY})
target_link_options(MLIRAssay PRIVATE LINKER:-Bsymbolic-functions)

# assay_sources(TARGET [NO_MLIR] [EXCEPTIONS] [FOLDER PATH])
# Gives TARGET every .cpp file of a folder, by default the current one. NO_MLIR
# leaves out the precompiled MLIR headers.
function(assay_sources target)
  cmake_parse_arguments(ARG "NO_MLIR;EXCEPTIONS" FOLDER "" ${ARGN})
  if(NOT ARG_FOLDER)
    set(ARG_FOLDER .)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDER}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} PRIVATE assay-settings)
  if(NOT ARG_EXCEPTIONS)
    target_compile_options(${target} PRIVATE -fno-exceptions)
  endif()
  if(NOT ARG_NO_MLIR)
    # The precompiled header is position-independent code, so its users are too.
    set_target_properties(${target} PROPERTIES
      POSITION_INDEPENDENT_CODE OFF DEFINE_SYMBOL "")
    target_compile_options(${target} PRIVATE -fPIC)
    target_precompile_headers(${target} REUSE_FROM assay-precompiled)
  endif()
endfunction()

# assay_components(FOLDER...)
# Makes each folder with sources, at any depth below these, a part of
# libMLIRAssay. One with a CMakeLists.txt of its own is left to that.
function(assay_components)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${patterns})
  list(TRANSFORM folders REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      continue()
    endif()
    set(flags "")
    if(folder MATCHES "^(isolation|oracles/(ir|enclosures|interpreter|smt|polyhedral))")
      list(APPEND flags NO_MLIR)
    endif()
    # Without exceptions, z3++.h drops errors silently. The polyhedral prover
    # treats isl's errors alike.
    if(folder MATCHES "^oracles/(smt|polyhedral)")
      list(APPEND flags EXCEPTIONS)
    endif()
    string(REPLACE / - target assay/${folder})
    add_library(${target} OBJECT)
    assay_sources(${target} FOLDER ${PROJECT_SOURCE_DIR}/${folder} ${flags})
    target_sources(MLIRAssay PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()

add_custom_target(plugins)

# assay_plugin(NAME [TEST_ONLY])
# Builds the current folder as a dialect and pass plugin, which also loads into
# a stock mlir-opt. mlir-assay loads every lib/mlir-assay/NAME.so by itself. A
# TEST_ONLY plugin is lib/test-plugins/NAME.so, and loads only on request.
function(assay_plugin name)
  cmake_parse_arguments(ARG "TEST_ONLY" "" "" ${ARGN})
  set(folder mlir-assay)
  if(ARG_TEST_ONLY)
    set(folder test-plugins)
  endif()
  add_library(plugin-${name} MODULE)
  assay_sources(plugin-${name})
  set_target_properties(plugin-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${folder})
  # Two plugins may define the same entry points and classes.
  target_link_options(plugin-${name} PRIVATE LINKER:-Bsymbolic-functions)
  add_dependencies(plugins plugin-${name})
endfunction()
