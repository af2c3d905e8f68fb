// RUN: mlir-assay reduce %s -o - --only merge-arguments \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: arith.addi %arg0, %arg0
func.func @f(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b : i8
  return %r : i8
}
