// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
module {
  func.func @f(%arg0: i32, %arg1: index, %arg2: i7, %arg3: index, %arg4: index) -> (i32, index, i7, index, i32) {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %c1_i32, %arg0 : i32
    %c-9223372036854775807 = arith.constant -9223372036854775807 : index
    %1 = index.and %arg1, %c-9223372036854775807
    %2 = arith.subi %arg2, %arg2 : i7
    %3 = arith.index_cast %arg3 : index to i32
    %4 = arith.index_cast %3 : i32 to index
    %5 = arith.addi %arg1, %arg4 : index
    %6 = index.castu %5 : index to i32
    return %0, %1, %2, %4, %6 : i32, index, i7, index, i32
  }
}
