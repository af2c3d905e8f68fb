// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-simplification)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// The analysis of buffer origins crashes on selects of function arguments.
// Whether it does depends on the state of the heap, so no verdict is required.

module {
  func.func @f(%arg0: i1, %arg1: memref<i32>, %arg2: memref<i32>) {
    %0 = arith.select %arg0, %arg1, %arg1 : memref<i32>
    %1 = arith.select %arg0, %0, %arg2 : memref<i32>
    bufferization.dealloc (%arg1, %arg1, %1 : memref<i32>, memref<i32>, memref<i32>) if (%arg0, %arg0, %arg0)
    return
  }
}
