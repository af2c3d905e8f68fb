// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The pass interchanges a loop that carries a value, whose yield is then
// outside the body that computes it.

module {
  func.func @f(%arg0: i32, %arg1: memref<1x1xi32>) {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg0) -> (i32) {
        affine.store %arg0, %arg1[%arg2 floordiv 2, %arg3] : memref<1x1xi32>
        %1 = arith.maxui %arg4, %arg0 : i32
        affine.yield %1 : i32
      }
    }
    affine.for %arg2 = 0 to 0 {
    }
    return
  }
}
