// RUN: mlir-assay reduce %s -o - --only fold-branches \
// RUN:   --test %S/../Inputs/holds --test-arg 'muli' | FileCheck %s

// CHECK-NOT: cond_br
// CHECK-NOT: addi
// CHECK: muli
func.func @f(%c: i1, %a: i8) -> i8 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.addi %a, %a : i8
  cf.br ^join(%0 : i8)
^right:
  %1 = arith.muli %a, %a : i8
  cf.br ^join(%1 : i8)
^join(%x: i8):
  return %x : i8
}
