// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-realloc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The growing branch takes a subview of the old size although the static new
// size is smaller.

module {
  func.func @f() {
    %alloc = memref.alloc() : memref<2xi32>
    %0 = memref.realloc %alloc : memref<2xi32> to memref<1xi32>
    return
  }
}
