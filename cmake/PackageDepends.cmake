# CPack reads this when it packs. The package needs the libraries that it was
# linked with, in their versions here or later ones. dpkg-shlibdeps would take
# most of a minute over libLLVM's symbols, and then leave that library out.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(llvm ${CPACK_ASSAY_LLVM_MAJOR})
if(NOT CPACK_ASSAY_LLVM_LIBRARY_DIR STREQUAL /usr/lib/llvm-${llvm}/lib)
  message(FATAL_ERROR "A package can depend only on Debian's MLIR, not on that \
in ${CPACK_ASSAY_LLVM_LIBRARY_DIR}. Use `cmake --install`.")
endif()

set(needed "")
foreach(package libc6 libgcc-s1 libisl23 libllvm${llvm} libmlir-${llvm} libstdc++6 libz3-4)
  execute_process(COMMAND dpkg-query --show "--showformat=\${Version}\n" ${package}
    OUTPUT_VARIABLE versions COMMAND_ERROR_IS_FATAL ANY)
  # Without Debian's revision, or the stamp of a snapshot.
  string(REGEX MATCH "^[0-9:.]+~?" version "${versions}")
  list(APPEND needed "${package} (>= ${version})")
endforeach()
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
