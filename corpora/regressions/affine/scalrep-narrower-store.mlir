// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))'
// ENTRY: f
// ARGUMENT: dense<[[1, 2]]> : tensor<1x2xi32>
// ARGUMENT: dense<[11, 12]> : vector<2xi32>
// ARGUMENT: dense<[2]> : vector<1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A vector store is removed as dead although the later store at its index is
// narrower.

module {
  func.func @f(%arg0: memref<1x2xi32>, %arg1: vector<2xi32>, %arg2: vector<1xi32>) {
    %c0 = arith.constant 0 : index
    affine.vector_store %arg1, %arg0[%c0, %c0] : memref<1x2xi32>, vector<2xi32>
    affine.vector_store %arg2, %arg0[%c0, %c0] : memref<1x2xi32>, vector<1xi32>
    return
  }
}
