// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Two subviews are merged under the old result type, although the offset has
// become static.

module {
  func.func @f(%arg0: memref<1xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[0] [1] [%c1] : memref<1xi32> to memref<1xi32, strided<[?]>>
    %c0 = arith.constant 0 : index
    %subview_0 = memref.subview %subview[%c0] [%c1] [1] : memref<1xi32, strided<[?]>> to memref<?xi32, strided<[?], offset: ?>>
    %0 = affine.load %subview_0[%c0] : memref<?xi32, strided<[?], offset: ?>>
    return %0 : i32
  }
}
