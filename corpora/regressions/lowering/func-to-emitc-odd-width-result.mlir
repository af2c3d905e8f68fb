// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A function's result becomes an operand of emitc.return although EmitC lacks
// its type.

module {
  func.func @g3() -> i2 {
    %c0_i2 = arith.constant 0 : i2
    return %c0_i2 : i2
  }
}
