// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(mem2reg))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A memcpy with no alignment promise becomes a load with the slot type's
// natural alignment.

func.func @f(%byte: i8, %skip: i64) -> vector<4xi32> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %c16 = llvm.mlir.constant(16 : i32) : i32
  %c32 = llvm.mlir.constant(32 : i32) : i32
  %buf = llvm.alloca %one x !llvm.array<32 x i8> {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x vector<4xi32> : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%buf, %byte, %c32) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %p = llvm.getelementptr %buf[%skip] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  "llvm.intr.memcpy"(%slot, %p, %c16) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %r = llvm.load %slot : !llvm.ptr -> vector<4xi32>
  return %r : vector<4xi32>
}
