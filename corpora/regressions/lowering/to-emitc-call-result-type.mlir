// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A call becomes emitc.call with its result type neither converted nor checked.

module {
  func.func @g0() -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }
  func.func @f() {
    %0 = call @g0() : () -> index
    return
  }
}
