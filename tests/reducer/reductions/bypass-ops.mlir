// RUN: mlir-assay reduce %s -o - --only bypass-ops \
// RUN:   --test %S/../Inputs/holds --test-arg 'muli' | FileCheck %s

// CHECK: func.func
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0
// CHECK-NEXT: return %0
func.func @f(%a: i8) -> i8 {
  %0 = arith.addi %a, %a : i8
  %1 = arith.muli %0, %a : i8
  %2 = arith.xori %1, %a : i8
  return %2 : i8
}
