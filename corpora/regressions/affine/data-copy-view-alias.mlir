// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0}))'
// ENTRY: f
// ARGUMENT: dense<[1, 2, 3]> : tensor<3xi32>
// EXPECT: disputed with mlir-opt 22.1.8
//
// A buffer and its subview get separate copies, so a store through one is not
// seen through the other.

module {
  func.func @f(%arg0: memref<3xi32>) {
    %subview = memref.subview %arg0[0] [3] [1] : memref<3xi32> to memref<3xi32>
    affine.for %arg1 = -2 to 0 {
      %0 = affine.load %arg0[%arg1 + 2] : memref<3xi32>
      affine.store %0, %subview[%arg1 + 3] : memref<3xi32>
    }
    return
  }
}
