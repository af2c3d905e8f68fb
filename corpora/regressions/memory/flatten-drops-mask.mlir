// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// ENTRY: f
// ARGUMENT: dense<[[[2]]]> : tensor<1x1x1xi32>
// ARGUMENT: 11 : i32
// ARGUMENT: 0 : index
// ARGUMENT: dense<[false]> : vector<1xi1>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A transfer is rebuilt without its mask.

module {
  func.func @f(%arg0: memref<1x1x1xi32>, %arg1: i32, %arg2: index, %arg3: vector<1xi1>) -> vector<1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %arg2, %c0], %arg1, %arg3 : memref<1x1x1xi32>, vector<1xi32>
    return %0 : vector<1xi32>
  }
}
