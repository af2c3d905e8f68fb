// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: correct with mlir-opt 22.1.8
//
// An allocation that is only written and freed disappears together with its
// store, even if that store could be out of bounds.

func.func @f(%x: i32, %k: index) -> i32 {
  %m = memref.alloc() : memref<4xi32>
  memref.store %x, %m[%k] : memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  return %x : i32
}
