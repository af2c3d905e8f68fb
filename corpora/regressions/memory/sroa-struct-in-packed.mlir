// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(sroa))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Fields of a struct nested in a packed struct are aligned against the outer
// base instead of the inner struct's start.

!outer = !llvm.struct<packed (i8, struct<(i32, i32)>)>
func.func @f(%x: i8, %y: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !outer : (i32) -> !llvm.ptr
  %inner = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !outer
  %first = llvm.getelementptr %s[0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !outer
  llvm.store %x, %inner : i8, !llvm.ptr
  llvm.store %y, %first : i8, !llvm.ptr
  %r = llvm.load %inner : !llvm.ptr -> i8
  return %r : i8
}
