assay_component(semantics)

# Each subfolder holds the semantics of some dialects.
file(GLOB subfolders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS subfolders)
  cmake_path(GET list_file PARENT_PATH subfolder)
  add_subdirectory(${subfolder})
endforeach()
