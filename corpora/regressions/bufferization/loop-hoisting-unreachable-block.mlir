// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(buffer-loop-hoisting))'
// EXPECT: disputed with mlir-opt 22.1.8
//
// The pass crashes on an allocation in an unreachable block.
// Whether it does depends on the state of the heap, so no verdict is required.

module {
  func.func @g0(%arg0: i1) {
    cf.cond_br %arg0, ^bb3, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.cond_br %arg0, ^bb1, ^bb3
  ^bb2(%0: i64, %1: i8):  // no predecessors
    %alloc = memref.alloc() : memref<1x1xi32>
    cf.br ^bb3
  ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
    return
  }
}
