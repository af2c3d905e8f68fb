cmake_minimum_required(VERSION 3.25)
project(saturate LANGUAGES C CXX)

find_package(MLIRAssay REQUIRED)
add_mlir_assay_plugin(saturate Assay.cpp Dialect.cpp ToArith.cpp)
