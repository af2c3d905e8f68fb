// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// atomic_rmw becomes llvm.atomicrmw even at an integer width that this op
// refuses.

module {
  func.func @f(%arg0: i1, %arg1: memref<1x1xi1>) {
    %c0 = arith.constant 0 : index
    %0 = memref.atomic_rmw addi %arg0, %arg1[%c0, %c0] : (i1, memref<1x1xi1>) -> i1
    return
  }
}
