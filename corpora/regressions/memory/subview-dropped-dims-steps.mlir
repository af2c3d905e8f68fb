// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The dropped dimensions of a subview are found by comparing strides without
// its steps, so the wrong ones are dropped.

module {
  func.func @f(%arg0: memref<?x?x?xi32, strided<[16, 2, 1], offset: ?>>) -> i32 {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[%c0, 0, 0] [1, 1, 1] [1, 3, 1] : memref<?x?x?xi32, strided<[16, 2, 1], offset: ?>> to memref<1x1xi32, strided<[16, 6], offset: ?>>
    %expand_shape = memref.expand_shape %subview [[0], [1, 2]] output_shape [1, 1, 1] : memref<1x1xi32, strided<[16, 6], offset: ?>> into memref<1x1x1xi32, strided<[16, 6, 6], offset: ?>>
    %0 = affine.load %expand_shape[%c0, %c0, %c0] : memref<1x1x1xi32, strided<[16, 6, 6], offset: ?>>
    return %0 : i32
  }
}
