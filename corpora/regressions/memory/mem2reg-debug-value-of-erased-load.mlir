// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The dbg.value made for a store names the stored load, which is then erased.

#di_file = #llvm.di_file<"f.c" in "">
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x", file = #di_file, line = 1>
module {
  func.func @f() {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    llvm.intr.dbg.declare #di_local_variable = %1 : !llvm.ptr
    %2 = llvm.load %1 : !llvm.ptr -> i32
    llvm.store %2, %1 : i32, !llvm.ptr
    return
  }
}
