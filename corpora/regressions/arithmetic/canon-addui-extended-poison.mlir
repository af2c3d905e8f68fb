// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The fold of addui_extended crashes on a poison operand.

module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = ub.poison : i32
    %sum, %overflow = arith.addui_extended %0, %arg0 : i32, i1
    return %sum : i32
  }
}
