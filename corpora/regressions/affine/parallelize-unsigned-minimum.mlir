// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize{parallel-reductions=true}))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A reduction by arith.minui becomes one of a kind that affine.parallel refuses
// for a signless integer.

module {
  func.func @f(%arg0: i32, %arg1: index) {
    %0 = affine.for %arg2 = 0 to %arg1 iter_args(%arg3 = %arg0) -> (i32) {
      %1 = arith.minui %arg3, %arg0 : i32
      affine.yield %1 : i32
    }
    return
  }
}
