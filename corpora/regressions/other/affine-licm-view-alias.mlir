// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))'
// EXPECT: disputed with mlir-opt 22.1.8
//
// A load is hoisted past a store to the same buffer made through a cast.

func.func @f(%m: memref<2xi32>) {
  %view = memref.cast %m : memref<2xi32> to memref<?xi32>
  affine.for %i = 0 to 3 {
    %x = affine.load %m[0] : memref<2xi32>
    %w = arith.index_cast %i : index to i32
    %y = arith.addi %x, %w : i32
    affine.store %y, %view[0] : memref<?xi32>
  }
  return
}
