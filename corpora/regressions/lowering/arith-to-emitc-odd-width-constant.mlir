// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A constant becomes emitc.constant although EmitC lacks its type.

module {
  func.func @f() {
    %c0_i24 = arith.constant 0 : i24
    return
  }
}
