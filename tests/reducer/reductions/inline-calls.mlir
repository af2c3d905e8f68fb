// RUN: mlir-assay reduce %s -o - --only inline-calls \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

func.func private @callee(%a: i8) -> i8 {
  %r = arith.muli %a, %a : i8
  return %r : i8
}
// CHECK: func.func @f
// CHECK-NEXT: arith.muli
// CHECK-NEXT: call @loops
func.func @f(%a: i8) -> i8 {
  %r = call @callee(%a) : (i8) -> i8
  call @loops() : () -> ()
  return %r : i8
}
func.func private @loops() {
  call @loops() : () -> ()
  return
}
