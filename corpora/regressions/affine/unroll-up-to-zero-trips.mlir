// RUN: mlir-opt %s --pass-pipeline='builtin.module(any(affine-loop-unroll{unroll-up-to-factor=true}))'
// EXPECT: crash with mlir-opt 22.1.8
//
// With unroll-up-to-factor, a loop that never runs is unrolled by its trip
// count, which divides by zero.

module {
  func.func @f(%arg0: i32) {
    affine.for %arg1 = 0 to 0 {
      %0 = arith.xori %arg0, %arg0 : i32
    }
    return
  }
}
