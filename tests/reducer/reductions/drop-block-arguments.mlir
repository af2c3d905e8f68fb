// RUN: mlir-assay reduce %s -o - --only drop-block-arguments \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: func.func @f(%arg0: i1, %arg1: i8, %arg2: i8)
// CHECK: ^bb3:
// CHECK-NEXT: return %arg2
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
