// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'
// ENTRY: f
// ARGUMENT: dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
// ARGUMENT: 11 : i32
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The inner scf.for reads the value that the outer one carries, and gets its
// own after coalescing.

module {
  func.func @f(%arg0: memref<3x3xi32>, %arg1: i32, %arg2: i32) {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg3 = %c1 to %c3 step %c1 iter_args(%arg4 = %arg1) -> (i32) {
      %1 = scf.for %arg5 = %c1 to %c3 step %c1 iter_args(%arg6 = %arg4) -> (i32) {
        memref.store %arg4, %arg0[%c1, %arg3] : memref<3x3xi32>
        scf.yield %arg2 : i32
      }
      scf.yield %1 : i32
    }
    return
  }
}
