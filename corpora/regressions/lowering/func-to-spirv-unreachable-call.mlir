// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A call in an unreachable block stays a func.call although its callee becomes
// a spirv.func.

module {
  func.func @g1() {
    return
  }
  func.func @f(%arg0: i1) {
    %false = arith.constant false
    cf.cond_br %false, ^bb1, ^bb4
  ^bb1:  // pred: ^bb0
    cf.cond_br %arg0, ^bb2, ^bb4
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg0, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    cf.br ^bb4
  ^bb4:  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    cf.cond_br %arg0, ^bb5, ^bb7
  ^bb5:  // 2 preds: ^bb4, ^bb6
    cf.br ^bb7
  ^bb6(%0: i64, %1: i8):  // no predecessors
    call @g1() : () -> ()
    cf.cond_br %arg0, ^bb5, ^bb7
  ^bb7:  // 3 preds: ^bb4, ^bb5, ^bb6
    return
  }
}
