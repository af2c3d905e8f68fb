// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(mem2reg))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A 96-bit vector is bitcast to i128 because the data layout rounds its size
// up.

func.func @f(%x: vector<3xi32>) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x vector<3xi32> : (i32) -> !llvm.ptr
  llvm.store %x, %slot : vector<3xi32>, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i32
  return %r : i32
}
