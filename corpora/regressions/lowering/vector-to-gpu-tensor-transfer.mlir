// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-gpu)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A transfer on a tensor becomes a matrix load, which takes only a memref.

module {
  func.func @f(%arg0: f32, %arg1: tensor<1x1xf32>, %arg2: vector<1x1xf32>) -> tensor<1x1xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg1[%c0, %c0], %arg0 {in_bounds = [true, true]} : tensor<1x1xf32>, vector<1x1xf32>
    %1 = arith.subf %0, %arg2 : vector<1x1xf32>
    %2 = vector.transfer_write %1, %arg1[%c0, %c0] {in_bounds = [true, false]} : vector<1x1xf32>, tensor<1x1xf32>
    return %2 : tensor<1x1xf32>
  }
}
