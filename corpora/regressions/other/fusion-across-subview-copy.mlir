// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion))'
// EXPECT: disputed with mlir-opt 22.1.8
//
// A copy into a subview between producer and consumer is not seen as a write to
// the buffer.
// See llvm/llvm-project#218696

func.func @f(%in: memref<2xi32>, %out: memref<4xi32>, %v: i32) {
  %t = memref.alloc() : memref<4xi32>
  %mid = memref.subview %t[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 4 {
    affine.store %v, %t[%i] : memref<4xi32>
  }
  memref.copy %in, %mid : memref<2xi32> to memref<2xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 4 {
    %x = affine.load %t[%i] : memref<4xi32>
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
