// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The legality check looks only at affine loads and stores and ignores
// memref.load and memref.store.

func.func @f(%in: memref<2x4xi32>, %hash: memref<i32>) {
  %three = arith.constant 3 : i32
  affine.for %r = 0 to 2 {
    affine.for %c = 0 to 4 {
      %x = affine.load %in[%r, %c] : memref<2x4xi32>
      %h = memref.load %hash[] : memref<i32>
      %p = arith.muli %h, %three : i32
      %n = arith.addi %p, %x : i32
      memref.store %n, %hash[] : memref<i32>
    }
  }
  return
}
