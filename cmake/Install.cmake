# What `cmake --install` and the Debian package hold. bin/ and lib/ are laid out
# as in the build folder, since the library finds its parts from its own place.

include(CMakePackageConfigHelpers)

# assay_install(TARGET)
# Installs TARGET and, through add_dependencies, whatever is built for its sake.
function(assay_install target)
  get_target_property(type ${target} TYPE)
  get_target_property(is_done ${target} ASSAY_IS_INSTALLED)
  if(is_done)
    return()
  endif()
  set_target_properties(${target} PROPERTIES ASSAY_IS_INSTALLED ON)

  set(folder "")
  if(type STREQUAL EXECUTABLE)
    set(folder bin)
  elseif(type MATCHES "^(SHARED|MODULE)_LIBRARY$")
    get_target_property(folder ${target} LIBRARY_OUTPUT_DIRECTORY)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_BINARY_DIR})
  endif()
  if(folder STREQUAL lib/test-plugins)
    return()
  elseif(folder)
    # Otherwise CMake pads the RPATH of the built file with an empty entry,
    # which makes the loader search the current folder.
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON
      INSTALL_RPATH_USE_LINK_PATH ON)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/../lib)
    install(TARGETS ${target} DESTINATION ${folder})
  endif()

  get_property(parts TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
  foreach(part IN LISTS parts)
    assay_install(${part})
  endforeach()
endfunction()

assay_install(mlir-assay)
assay_install(MLIRAssay)

# The data keep their places relative to each other, for the manual's links.
set(data share/mlir-assay)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${data})
install(DIRECTORY corpora docs examples DESTINATION ${data}
  USE_SOURCE_PERMISSIONS PATTERN build EXCLUDE PATTERN seeds EXCLUDE)
install(DIRECTORY corpora/seeds DESTINATION lib/mlir-assay)
install(PROGRAMS scripts/bisect-step scripts/slurm-campaign scripts/still-fails
  DESTINATION ${data}/scripts)
install(FILES scripts/find-program DESTINATION ${data}/scripts)

# find_package(MLIRAssay)
install(DIRECTORY include/mlir-assay DESTINATION include)
configure_package_config_file(cmake/MLIRAssayConfig.cmake.in
  MLIRAssayConfig.cmake INSTALL_DESTINATION lib/cmake/MLIRAssay)
write_basic_package_version_file(MLIRAssayConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/MLIRAssayConfig.cmake
  ${PROJECT_BINARY_DIR}/MLIRAssayConfigVersion.cmake
  DESTINATION lib/cmake/MLIRAssay)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "mlir-assay maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds wrong code in MLIR passes")
set(CPACK_PACKAGE_DESCRIPTION
  "It generates programs, runs passes on them, and checks with an interpreter
and Z3 that the output computes what the input did.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageDepends.cmake)
set(CPACK_ASSAY_LLVM_MAJOR ${LLVM_VERSION_MAJOR})
set(CPACK_ASSAY_LLVM_LIBRARY_DIR ${LLVM_LIBRARY_DIR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "mlir-${LLVM_VERSION_MAJOR}-tools, libmlir-${LLVM_VERSION_MAJOR}-dev, afl++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev, cmake")
include(CPack)
