# Each folder here is one bundled plugin: assay_plugin(NAME).
file(GLOB entries CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(entry ${entries})
  get_filename_component(folder ${entry} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
