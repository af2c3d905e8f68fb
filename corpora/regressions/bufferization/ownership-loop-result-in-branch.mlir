// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A later block's branch passes a loop's result, and the output uses the
// replaced loop's value.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: i32) {
    %c1_i32 = arith.constant 1 : i32
    %0:2 = scf.for %arg2 = %c1_i32 to %arg1 step %c1_i32 iter_args(%arg3 = %arg0, %arg4 = %c1_i32) -> (memref<1x1xi32>, i32)  : i32 {
      scf.yield %arg0, %arg1 : memref<1x1xi32>, i32
    }
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%0#0, %0#0 : memref<1x1xi32>, memref<1x1xi32>)
  ^bb2(%1: memref<1x1xi32>, %2: memref<1x1xi32>):  // pred: ^bb1
    return
  }
}
