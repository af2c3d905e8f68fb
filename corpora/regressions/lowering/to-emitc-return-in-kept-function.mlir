// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// func.return becomes emitc.return although its function, with an i128
// argument, stays a func.func.

module {
  func.func @f(%arg0: i128) {
    return
  }
}
