// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'
// EXPECT: miscompile with mlir-opt 19.1.7
// EXPECT: correct with mlir-opt 22.1.8
//
// A producer with a loop-carried recurrence is sliced into a one-element
// private buffer that it then reads out of bounds.

func.func @f(%t: memref<5xi32>, %out: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %a = affine.load %t[%i] : memref<5xi32>
    %b = arith.addi %a, %a : i32
    affine.store %b, %t[%i + 1] : memref<5xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %t[4 - %i] : memref<5xi32>
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
