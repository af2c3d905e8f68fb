assay_component(passes)
target_compile_definitions(assay-passes PRIVATE
  ASSAY_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
add_subdirectory(plugins)
