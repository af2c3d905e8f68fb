// RUN: mlir-assay reduce %s -o - --only drop-carried-values \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: iter_args(%[[Y:.*]] = %arg2) -> (i8)
// CHECK-NEXT: arith.muli %arg1, %[[Y]]
func.func @f(%n: index, %a: i8, %b: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a, %y = %b) -> (i8, i8) {
    %0 = arith.muli %x, %y : i8
    scf.yield %y, %0 : i8, i8
  }
  return %r#1 : i8
}
