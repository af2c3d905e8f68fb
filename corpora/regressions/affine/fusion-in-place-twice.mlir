// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A producer that updates its buffer in place is both kept and fused, so it
// runs twice.

func.func @f(%a: memref<8xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  return
}
