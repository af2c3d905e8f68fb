set(generated_dir ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated_dir}/array)
file(GLOB definitions CONFIGURE_DEPENDS *.td)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE tablegen_includes)
find_program(ASSAY_MLIR_TBLGEN mlir-tblgen REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR})

# array_tablegen(NAME KIND [FLAG...])
# Generates array/NAME.h.inc and array/NAME.cpp.inc from Ops.td.
function(array_tablegen name kind)
  set(stem ${generated_dir}/array/${name})
  set(command ${ASSAY_MLIR_TBLGEN} ${CMAKE_CURRENT_SOURCE_DIR}/Ops.td
    -I${PROJECT_SOURCE_DIR} ${tablegen_includes} ${ARGN})
  add_custom_command(OUTPUT ${stem}.h.inc ${stem}.cpp.inc
    COMMAND ${command} -gen-${kind}-decls -o ${stem}.h.inc
    COMMAND ${command} -gen-${kind}-defs -o ${stem}.cpp.inc
    DEPENDS ${definitions})
  set(generated ${generated} ${stem}.h.inc ${stem}.cpp.inc PARENT_SCOPE)
endfunction()

array_tablegen(Ops op)
array_tablegen(Enums enum)
foreach(dialect array bool cast felt function global llzk)
  array_tablegen(${dialect}-dialect dialect -dialect=${dialect})
endforeach()
foreach(dialect array felt)
  array_tablegen(${dialect}-types typedef -typedefs-dialect=${dialect})
endforeach()
foreach(dialect bool cast felt)
  array_tablegen(${dialect}-attrs attrdef -attrdefs-dialect=${dialect})
endforeach()
add_custom_target(array-generated DEPENDS ${generated})

add_library(array-dialects OBJECT)
assay_sources(array-dialects)
add_dependencies(array-dialects array-generated)
target_include_directories(array-dialects SYSTEM PUBLIC ${generated_dir})
