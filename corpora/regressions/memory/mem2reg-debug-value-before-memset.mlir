// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The dbg.value made for a memset comes before the ops that compute its value.

#di_file = #llvm.di_file<"f.c" in "">
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x", file = #di_file, line = 1>
module {
  func.func @f(%arg0: i8) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
    llvm.intr.dbg.declare #di_local_variable = %1 : !llvm.ptr
    "llvm.intr.memset.inline"(%1, %arg0) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
    return
  }
}
