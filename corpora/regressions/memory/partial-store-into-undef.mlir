// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(mem2reg))'
// EXPECT: correct with mlir-opt 22.1.8
//
// The byte is merged into an undef word, but only the defined low bits are read
// back; a checker that tracks undef per value flags it.

func.func @f(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i8, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i8
  return %r : i8
}
