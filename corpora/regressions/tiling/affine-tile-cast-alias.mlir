// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-sizes=2,1}))'
// ENTRY: f
// ARGUMENT: dense<[[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12], [13, 14, 15, 16, 17, 18], [19, 20, 21, 22, 23, 24], [25, 26, 27, 28, 29, 30], [31, 32, 33, 34, 35, 36]]> : tensor<6x6xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The legality check takes a memref and its cast for different buffers.

module {
  func.func @f(%arg0: memref<6x6xi32>) {
    %cast = memref.cast %arg0 : memref<6x6xi32> to memref<?x?xi32>
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 3 {
        %0 = affine.load %cast[3, %arg2 + 3] : memref<?x?xi32>
        affine.store %0, %arg0[3, %arg1 + 4] : memref<6x6xi32>
      }
    }
    return
  }
}
