// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(mem2reg))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Access sizes are compared in bytes but converted in bits, so an i8 stored in
// an i1 slot is zero-extended to a narrower type.

func.func @f(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i1 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i8, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i8
  return %r : i8
}
