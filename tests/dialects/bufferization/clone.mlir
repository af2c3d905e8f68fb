// A clone may become an alias, which shows only if one side is written later.

// RUN: mlir-assay check %s -p canonicalize --smt off | FileCheck %s

// CHECK: @written: inconclusive
func.func @written(%buffer: memref<i32>, %value: i32) {
  %clone = bufferization.clone %buffer : memref<i32> to memref<i32>
  memref.store %value, %clone[] : memref<i32>
  memref.dealloc %clone : memref<i32>
  return
}

// CHECK: @read: tested
func.func @read(%buffer: memref<i32>, %value: i32) -> i32 {
  memref.store %value, %buffer[] : memref<i32>
  %clone = bufferization.clone %buffer : memref<i32> to memref<i32>
  %element = memref.load %clone[] : memref<i32>
  memref.dealloc %clone : memref<i32>
  return %element : i32
}
