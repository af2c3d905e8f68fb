find_package(benchmark REQUIRED)

add_executable(assay-benchmarks)
assay_sources(assay-benchmarks)
target_compile_definitions(assay-benchmarks PRIVATE
  ASSAY_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}"
  ASSAY_PROGRAM="$<TARGET_FILE:mlir-assay>")
target_link_libraries(assay-benchmarks PRIVATE MLIRAssay benchmark::benchmark_main)
add_dependencies(assay-benchmarks mlir-assay)

add_subdirectory(trust)
