// A size that is too large to try does not make an undefined source `tested`.
// RUN: %exits 3 mlir-assay check %s -p canonicalize | FileCheck %s
// CHECK: @f: undefined: index out of bounds

func.func @f(%n: index, %x: i16) {
  %buffer = memref.alloc(%n) : memref<?xi16>
  memref.store %x, %buffer[%n] : memref<?xi16>
  return
}
