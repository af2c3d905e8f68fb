// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)'
// ENTRY: f
// ARGUMENT: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// ARGUMENT: 11 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The consumer is given a private buffer although it reads elements that the
// producer does not write.

module {
  func.func @f(%arg0: memref<2x2xi32>, %arg1: i32) {
    affine.for %arg2 = -2 to 0 {
      %c0_0 = arith.constant 0 : index
      affine.store %arg1, %arg0[%arg2 + 2, %c0_0] : memref<2x2xi32>
    }
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%c0, %arg2] : memref<2x2xi32>
    }
    return
  }
}
