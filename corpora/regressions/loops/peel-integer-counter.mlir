// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The split point of a loop over i32 is computed by affine.apply, which takes
// only index.

module {
  func.func @f(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = scf.for %arg1 = %c0_i32 to %arg0 step %c2_i32 iter_args(%arg2 = %arg0) -> (i32)  : i32 {
      scf.yield %arg0 : i32
    }
    return %0 : i32
  }
}
