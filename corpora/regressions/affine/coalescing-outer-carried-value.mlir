// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'
// ENTRY: f
// ARGUMENT: dense<[[11]]> : tensor<1x1xi32>
// ARGUMENT: 11 : i32
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The value that the outer loop carries is updated in every iteration of the
// coalesced loop.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg1) -> (i32) {
      affine.for %arg5 = 0 to 2 {
        affine.store %arg4, %arg0[%c0, %arg3] : memref<1x1xi32>
      }
      affine.yield %arg2 : i32
    }
    return
  }
}
