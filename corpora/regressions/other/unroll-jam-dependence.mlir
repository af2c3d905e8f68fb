// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'
// EXPECT: disputed with mlir-opt 22.1.8
//
// Unroll-and-jam reorders a (1, -1) dependence without any check.
// See llvm/llvm-project#196554

func.func @f(%m: memref<3x4xi32>) {
  affine.for %r = 0 to 2 {
    affine.for %c = 0 to 3 {
      %up = affine.load %m[%r, %c + 1] : memref<3x4xi32>
      %sq = arith.muli %up, %up : i32
      affine.store %sq, %m[%r + 1, %c] : memref<3x4xi32>
    }
  }
  return
}
