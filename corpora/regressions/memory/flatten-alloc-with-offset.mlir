// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// An allocation whose layout has an offset is cast back with offset 0.

module {
  func.func @f(%arg0: memref<1x1xi32>) {
    %alloc = memref.alloc() : memref<1x1xi32, strided<[2, 1], offset: 2>, 2>
    memref.copy %alloc, %arg0 : memref<1x1xi32, strided<[2, 1], offset: 2>, 2> to memref<1x1xi32>
    return
  }
}
