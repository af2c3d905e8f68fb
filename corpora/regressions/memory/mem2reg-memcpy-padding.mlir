// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(mem2reg))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A memcpy through a struct slot becomes a typed load and store, which drops
// the padding bytes.

func.func @f(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(8 : i32) : i32
  %zero = llvm.mlir.constant(0 : i64) : i64
  %from = llvm.alloca %one x !llvm.array<8 x i8> {alignment = 8 : i64} : (i32) -> !llvm.ptr
  %to = llvm.alloca %one x !llvm.array<8 x i8> {alignment = 8 : i64} : (i32) -> !llvm.ptr
  %via = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  llvm.store %x, %from : i64, !llvm.ptr
  llvm.store %zero, %to : i64, !llvm.ptr
  "llvm.intr.memcpy"(%via, %from, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy"(%to, %via, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %r = llvm.load %to : !llvm.ptr -> i64
  return %r : i64
}
