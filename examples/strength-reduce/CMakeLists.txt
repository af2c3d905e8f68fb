cmake_minimum_required(VERSION 3.25)
project(strength-reduce LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG PATHS /usr/lib/llvm-22/lib/cmake/mlir)

# An ordinary pass plugin: it needs nothing of mlir-assay.
add_library(shifts MODULE StrengthReduce.cpp)
set_target_properties(shifts PROPERTIES PREFIX "" CXX_STANDARD 17)
target_include_directories(shifts SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_options(shifts PRIVATE
  -DNDEBUG $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_link_libraries(shifts PRIVATE MLIR LLVM)
