# NAME-opt holds the passes of the test plugin NAME, as a user's tool holds its own.
add_library(test-tool-main OBJECT)
assay_sources(test-tool-main)
foreach(name many-faults faulty-patterns)
  add_executable(${name}-opt $<TARGET_OBJECTS:plugin-${name}>)
  target_link_libraries(${name}-opt PRIVATE test-tool-main assay-settings)
endforeach()
