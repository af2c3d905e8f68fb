find_package(GTest REQUIRED)

# One test program a folder, so that a folder's tests build and run alone.
file(GLOB entries CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)

# assay_unit_tests(NAME [NO_MLIR])
function(assay_unit_tests name)
  add_executable(${name}-tests)
  assay_sources(${name}-tests ${ARGN})
  target_link_libraries(${name}-tests PRIVATE MLIRAssay GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}-tests)
endfunction()

foreach(entry ${entries})
  get_filename_component(folder ${entry} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
