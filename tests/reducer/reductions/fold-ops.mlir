// RUN: mlir-assay reduce %s -o - --only fold-ops \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: return %c9_i8
func.func @f() -> i8 {
  %c = arith.constant 3 : i8
  %0 = arith.muli %c, %c : i8
  return %0 : i8
}
