// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// An integer cast becomes emitc.cast although EmitC lacks its operand or
// result type.

module {
  func.func @g2(%arg0: i32) {
    %0 = arith.trunci %arg0 : i32 to i3
    return
  }
}
