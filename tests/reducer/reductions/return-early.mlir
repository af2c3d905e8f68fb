// RUN: mlir-assay reduce %s -o - --only return-early \
// RUN:   --test %S/../Inputs/holds --test-arg 'muli' --test-arg 'return %' | FileCheck %s

// CHECK: arith.muli
// CHECK-NEXT: return %0
func.func @f(%c: i1, %a: i8) -> i8 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%a : i8)
^right:
  %1 = arith.muli %a, %a : i8
  cf.br ^join(%1 : i8)
^join(%x: i8):
  return %a : i8
}
