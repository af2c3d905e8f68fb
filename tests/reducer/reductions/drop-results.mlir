// RUN: mlir-assay reduce %s -o - --only drop-results \
// RUN:   --test %S/../Inputs/holds --test-arg '@f.*-> .*i16' | FileCheck %s

// CHECK: func.func private @callee(%arg0: i8, %arg1: i16) -> i16
// CHECK: func.func @f(%arg0: i8, %arg1: i16) -> i16
// CHECK: call @callee(%arg0, %arg1) : (i8, i16) -> i16
func.func private @callee(%a: i8, %b: i16) -> (i8, i16) {
  return %a, %b : i8, i16
}
func.func @f(%a: i8, %b: i16) -> (i8, i16) {
  %r:2 = call @callee(%a, %b) : (i8, i16) -> (i8, i16)
  return %r#0, %r#1 : i8, i16
}
