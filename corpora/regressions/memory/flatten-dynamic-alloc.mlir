// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A dynamic allocation is rebuilt without its size.

module {
  func.func @f(%arg0: memref<1x1xi32>) {
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc(%c1) : memref<?x1xi32>
    memref.copy %arg0, %alloc : memref<1x1xi32> to memref<?x1xi32>
    return
  }
}
