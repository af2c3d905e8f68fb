// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize))'
// ENTRY: f
// ARGUMENT: dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
// ARGUMENT: 11 : i32
// EXPECT: disputed with mlir-opt 22.1.8
//
// The dependence analysis takes a buffer and its subview for different buffers,
// so a loop that carries a dependence is made parallel.

module {
  func.func @f(%arg0: memref<3x3xi32>, %arg1: i32) {
    %subview = memref.subview %arg0[0, 0] [3, 3] [1, 1] : memref<3x3xi32> to memref<3x3xi32>
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %subview[1, %arg2 + 1] : memref<3x3xi32>
      affine.store %arg1, %arg0[%arg2 + 1, 2] : memref<3x3xi32>
    }
    return
  }
}
