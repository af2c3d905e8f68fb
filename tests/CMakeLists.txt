add_subdirectory(unit)

# Each folder of test-plugins/ is a plugin that only tests load:
# assay_plugin(NAME TEST_ONLY).
file(GLOB entries CONFIGURE_DEPENDS test-plugins/*/CMakeLists.txt)
foreach(entry ${entries})
  get_filename_component(folder ${entry} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(test-tools)

# A test builds the example against the installed package. This target is never
# built: it tells clang-tidy how those files compile.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*.cpp)
add_library(example-for-lint OBJECT EXCLUDE_FROM_ALL ${example_sources})
set_target_properties(example-for-lint PROPERTIES UNITY_BUILD OFF)
target_link_libraries(example-for-lint PRIVATE assay-settings)
target_include_directories(example-for-lint PRIVATE ${PROJECT_SOURCE_DIR}/include)

find_program(ASSAY_LIT NAMES lit llvm-lit lit.py REQUIRED HINTS
  ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
set(ASSAY_SANITIZE_BOOL False)
if(ASSAY_SANITIZE)
  set(ASSAY_SANITIZE_BOOL True)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${ASSAY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
