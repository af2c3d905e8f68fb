// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-fold-memref-alias-ops)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Folding a dynamic collapse_shape gives affine.load the results of
// affine.delinearize_index, which are no valid dimensions.

module {
  func.func @f(%arg0: memref<?x1xi32>, %arg1: memref<1xi32>, %arg2: index) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x1xi32> into memref<?xi32>
    %subview = memref.subview %collapse_shape[%arg2] [1] [2] : memref<?xi32> to memref<1xi32, strided<[2], offset: ?>>
    affine.for %arg3 = 0 to 0 {
      %0 = affine.load %subview[%arg3] : memref<1xi32, strided<[2], offset: ?>>
      affine.store %0, %arg1[%arg3] : memref<1xi32>
    }
    return
  }
}
