// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The pass asks for the bit width of an element that is neither an integer nor
// a float.

module {
  func.func @f(%arg0: index, %arg1: memref<1x1xindex>) {
    %c0 = arith.constant 0 : index
    memref.store %arg0, %arg1[%c0, %c0] : memref<1x1xindex>
    return
  }
}
