// RUN: mlir-assay reduce %s -o - --only plain-functions \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: func.func @f(%arg0: i8) -> i8
// CHECK-NEXT: {{^ *}}return %arg0
llvm.func @f(%a: i8) -> i8 {
  llvm.return %a : i8
}
// CHECK: func.func @g
func.func private @g() {
  return
}
