// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The legality check misses a dependence whose inner distance is exactly -1.
// See llvm/llvm-project#191147

func.func @f(%m: memref<3x5xi32>) {
  affine.for %r = 0 to 2 {
    affine.for %c = 0 to 4 {
      %up = affine.load %m[%r, %c + 1] : memref<3x5xi32>
      %sq = arith.muli %up, %up : i32
      affine.store %sq, %m[%r + 1, %c] : memref<3x5xi32>
    }
  }
  return
}
