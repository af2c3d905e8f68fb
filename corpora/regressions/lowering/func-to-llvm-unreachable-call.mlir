// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A call in an unreachable block stays a func.call although its callee becomes
// an llvm.func.

module {
  func.func @g1() {
    return
  }
  func.func @f(%arg0: i1) {
    cf.cond_br %arg0, ^bb4, ^bb1
  ^bb1:  // pred: ^bb0
    cf.br ^bb3
  ^bb2(%0: i64):  // no predecessors
    call @g1() : () -> ()
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb0, ^bb3
    return
  }
}
