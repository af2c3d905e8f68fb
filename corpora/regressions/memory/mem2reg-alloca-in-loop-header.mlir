// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The default value of a slot allocated in a loop's header does not dominate
// the entering branch.

module {
  func.func @f(%arg0: i1, %arg1: i32) {
    cf.cond_br %arg0, ^bb2, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %alloca = memref.alloca() : memref<i32>
    %0 = memref.load %alloca[] : memref<i32>
    memref.store %arg1, %alloca[] : memref<i32>
    cf.br ^bb1
  ^bb2:  // pred: ^bb0
    return
  }
}
