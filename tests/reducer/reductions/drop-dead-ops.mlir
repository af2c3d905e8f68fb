// RUN: mlir-assay reduce %s -o - --only drop-dead-ops \
// RUN:   --test %S/../Inputs/holds --test-arg 'muli' | FileCheck %s

// CHECK: func.func
// CHECK-NEXT: arith.muli
// CHECK-NEXT: memref.store
// CHECK-NEXT: return
func.func @f(%a: i8, %m: memref<i8>) {
  %0 = arith.muli %a, %a : i8
  %1 = arith.addi %0, %a : i8
  %2 = arith.xori %1, %a : i8
  memref.store %a, %m[] : memref<i8>
  return
}
