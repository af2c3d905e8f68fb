// RUN: mlir-assay reduce %s -o - --only drop-ops \
// RUN:   --test %S/../Inputs/holds --test-arg 'muli' | FileCheck %s

// CHECK: func.func @f(%arg0: i8) {
// CHECK-NEXT: arith.muli
// CHECK-NEXT: return
func.func @f(%a: i8, %m: memref<i8>) {
  %0 = arith.muli %a, %a : i8
  memref.store %0, %m[] : memref<i8>
  return
}
