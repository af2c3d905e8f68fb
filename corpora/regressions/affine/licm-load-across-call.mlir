// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))'
// ENTRY: f
// ARGUMENT: dense<1> : tensor<i32>
// ARGUMENT: 11 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A load is hoisted out of a loop in which a call writes the buffer.

module {
  func.func @access1(%arg0: i32, %arg1: memref<i32>) {
    memref.store %arg0, %arg1[] : memref<i32>
    return
  }
  func.func @f(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[] : memref<i32>
      %1 = arith.addi %arg1, %0 : i32
      func.call @access1(%1, %arg0) : (i32, memref<i32>) -> ()
    }
    return
  }
}
