// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[11, 12]> : tensor<2xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A transfer_read is folded through expand_shape, and reads the next row
// instead of its padding.

module {
  func.func @f(%arg0: i32, %arg1: memref<2xi32>) -> vector<2xi32> {
    %expand_shape = memref.expand_shape %arg1 [[0, 1]] output_shape [2, 1] : memref<2xi32> into memref<2x1xi32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %expand_shape[%c0, %c0], %arg0 : memref<2x1xi32>, vector<2xi32>
    return %0 : vector<2xi32>
  }
}
