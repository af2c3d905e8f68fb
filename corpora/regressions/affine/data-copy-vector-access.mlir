// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0}))'
// ENTRY: f
// ARGUMENT: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// ARGUMENT: dense<[11, 12]> : vector<2xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Vector accesses are redirected to a fast buffer that is sized for the scalar
// accesses alone.

module {
  func.func @f(%arg0: memref<2x2xi32>, %arg1: vector<2xi32>) {
    %0 = affine.load %arg0[0, 0] : memref<2x2xi32>
    affine.vector_store %arg1, %arg0[0, 0] : memref<2x2xi32>, vector<2xi32>
    return
  }
}
