# It is loaded into a user's tool, so it links nothing but the C library.
add_library(MLIRAssayForkServer MODULE)
assay_sources(MLIRAssayForkServer NO_MLIR)
set_target_properties(MLIRAssayForkServer PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_compile_options(MLIRAssayForkServer PRIVATE -fno-sanitize=all)
target_link_options(MLIRAssayForkServer PRIVATE -fno-sanitize=all -nostdlib++
  LINKER:--as-needed LINKER:-z,now)
add_dependencies(MLIRAssay MLIRAssayForkServer)
