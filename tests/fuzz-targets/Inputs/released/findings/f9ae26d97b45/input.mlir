// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
module {
  func.func @f(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    "llvm.intr.memcpy.inline"(%1, %arg0) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    return
  }
}
