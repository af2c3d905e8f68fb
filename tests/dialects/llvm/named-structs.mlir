// Each chunk may give a struct's name a body of its own.

// RUN: mlir-assay check %s -p sroa 2>&1 | FileCheck %s

// CHECK: total: 2 proved{{$}}

llvm.func @first(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<"pair", (i32, i8)> : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %r : i32
}

// -----

llvm.func @second(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<"pair", (i8, i32)> : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i8, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %r : i8
}
