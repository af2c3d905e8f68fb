// RUN: mlir-opt %s --pass-pipeline='builtin.module(cse)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A read inside vector.mask is replaced by an equal read without the mask.

module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: i32, %arg2: vector<1xi1>) -> (vector<1xi32>, vector<1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : tensor<1xi32>, vector<1xi32>
    %1 = vector.mask %arg2 { vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : tensor<1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
    return %1, %0 : vector<1xi32>, vector<1xi32>
  }
}
