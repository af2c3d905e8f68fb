// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(optimize-allocation-liveness))'
// EXPECT: disputed with mlir-opt 22.1.8
//
// memref.realloc is moved like a dealloc, above its own operand; the
// deallocation pipeline, which is meant to run first, would have expanded it.

module {
  func.func @f(%arg0: i32) {
    %alloc = memref.alloc() : memref<1xi32>
    %c0 = arith.constant 0 : index
    affine.store %arg0, %alloc[%c0] : memref<1xi32>
    %c0_0 = arith.constant 0 : index
    %0 = memref.realloc %alloc(%c0_0) : memref<1xi32> to memref<?xi32>
    return
  }
}
