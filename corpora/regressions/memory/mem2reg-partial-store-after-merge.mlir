// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: true
// ARGUMENT: 21 : i8
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A partial store after a merge of branches gets no block argument, so the
// other bytes become undef.

module {
  func.func @f(%arg0: i32, %arg1: i1, %arg2: i8) -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    llvm.cond_br %arg1, ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    cf.br ^bb3
  ^bb2:  // pred: ^bb0
    llvm.store %arg0, %1 : i32, !llvm.ptr
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    llvm.store %arg2, %1 : i8, !llvm.ptr
    %2 = llvm.load %1 : !llvm.ptr -> i32
    return %2 : i32
  }
}
