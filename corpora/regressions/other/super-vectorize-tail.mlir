// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))'
// EXPECT: disputed with mlir-opt 22.1.8
//
// The last vector iteration is limited by the buffer's size and not by the
// loop's upper bound.

func.func @f(%m: memref<8xi32>) {
  affine.for %i = 0 to 6 {
    %x = affine.load %m[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<8xi32>
  }
  return
}
