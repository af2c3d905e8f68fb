// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A vector store is treated as touching only its first element, so an older
// scalar store is forwarded past it.

func.func @f(%m: memref<4xi32>, %a: i32, %v: vector<4xi32>) -> i32 {
  affine.store %a, %m[2] : memref<4xi32>
  affine.vector_store %v, %m[0] : memref<4xi32>, vector<4xi32>
  %r = affine.load %m[2] : memref<4xi32>
  return %r : i32
}
