// RUN: mlir-assay reduce %s -o - --only simplify-types \
// RUN:   --test %S/../Inputs/holds --test-arg 'struct<packed' | FileCheck %s

// The length of the copy follows the size of the slot.
// CHECK: func.func @f(%arg0: i32, %arg1: !llvm.ptr)
// CHECK: llvm.mlir.constant(4 : i32)
// CHECK: x !llvm.struct<packed (i32)>
func.func @f(%v: vector<2xf64>, %p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(20 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<packed (array<3 x i32>, i64)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %p, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.store %v, %slot : vector<2xf64>, !llvm.ptr
  return
}
