// Arguments that are freed may be one allocation, but do not overlap in part.

// RUN: mlir-assay check %s -p bufferization-lower-deallocations | FileCheck %s
// CHECK: @f: {{bounded|tested|proved}}

func.func @f(%a: memref<i32>, %b: memref<i32>, %owns: i1) {
  bufferization.dealloc (%a, %b : memref<i32>, memref<i32>) if (%owns, %owns)
  return
}
