// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(sroa))'
// EXPECT: crash with mlir-opt 22.1.8
//
// A memmove from a slot to itself is rewritten with addresses based on the
// alloca that is then erased.

func.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(8 : i32) : i32
  %arr = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.store %x, %arr : i32, !llvm.ptr
  "llvm.intr.memmove"(%arr, %arr, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %r = llvm.load %arr : !llvm.ptr -> i32
  return %r : i32
}
