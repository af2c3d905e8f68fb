assay_component(generators)

# Each subfolder is a family of generators, or pieces that families share.
file(GLOB subfolders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS subfolders)
  cmake_path(GET list_file PARENT_PATH subfolder)
  add_subdirectory(${subfolder})
endforeach()
