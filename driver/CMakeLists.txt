find_program(ASSAY_TBLGEN llvm-tblgen REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR})
set(generated ${PROJECT_BINARY_DIR}/generated)
list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE llvm_includes)
add_custom_command(OUTPUT ${generated}/driver/Options.inc
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}/driver
  COMMAND ${ASSAY_TBLGEN} -gen-opt-parser-defs ${llvm_includes}
          ${CMAKE_CURRENT_SOURCE_DIR}/Options.td
          -o ${generated}/driver/Options.inc
  DEPENDS Options.td VERBATIM)

add_executable(mlir-assay ${generated}/driver/Options.inc)
assay_sources(mlir-assay)
target_include_directories(mlir-assay SYSTEM PRIVATE ${generated} ${Z3_INCLUDE_DIR})
target_compile_definitions(mlir-assay PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")
target_link_libraries(mlir-assay PRIVATE MLIRAssay ${Z3_LIBRARY})
add_dependencies(mlir-assay plugins engines)
