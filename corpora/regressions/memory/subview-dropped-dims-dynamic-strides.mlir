// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With dynamic strides, a subview is taken to drop its first unit dimension,
// whatever its result's shape.

module {
  func.func @f(%arg0: memref<2x2x2xi32, strided<[?, ?, ?], offset: ?>>, %arg1: memref<1x1x2xi32>) {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[0, 0, 0] [1, 2, 1] [1, 1, 1] : memref<2x2x2xi32, strided<[?, ?, ?], offset: ?>> to memref<1x2xi32, strided<[?, ?], offset: ?>>
    scf.for %arg2 = %c0 to %c2 step %c1 {
      %0 = memref.load %subview[%c0, %arg2] : memref<1x2xi32, strided<[?, ?], offset: ?>>
      memref.store %0, %arg1[%c0, %c0, %arg2] : memref<1x1x2xi32>
    }
    return
  }
}
