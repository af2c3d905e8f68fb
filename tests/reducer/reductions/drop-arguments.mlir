// RUN: mlir-assay reduce %s -o - --only drop-arguments \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: func.func private @callee(%arg0: i16)
// CHECK: func.func @f(%arg0: i16 {a.tag})
// CHECK: call @callee(%arg0)
func.func private @callee(%a: i8, %b: i16) -> i16 {
  return %b : i16
}
func.func @f(%a: i8 {a.other}, %b: i16 {a.tag}) -> i16 {
  %r = call @callee(%a, %b) : (i8, i16) -> i16
  return %r : i16
}
