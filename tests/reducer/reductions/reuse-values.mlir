// RUN: mlir-assay reduce %s -o - --only reuse-values \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: return %alloca, %alloca :
func.func @f() -> (memref<i8>, memref<i8>) {
  %0 = memref.alloca() : memref<i8>
  %1 = memref.alloca() : memref<i8>
  return %0, %1 : memref<i8>, memref<i8>
}
