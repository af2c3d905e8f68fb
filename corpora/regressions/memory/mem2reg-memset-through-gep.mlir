// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// ENTRY: f
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A memset that fills the slot through a zero-offset getelementptr is deleted
// without effect.

module {
  func.func @f() -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i8 : (i32) -> !llvm.ptr
    %2 = llvm.getelementptr %1[0] : (!llvm.ptr) -> !llvm.ptr, i8
    %3 = llvm.mlir.constant(0 : i8) : i8
    "llvm.intr.memset"(%2, %3, %0) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
    %4 = llvm.load %1 : !llvm.ptr -> i8
    return %4 : i8
  }
}
