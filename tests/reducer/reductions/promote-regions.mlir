// RUN: mlir-assay reduce %s -o - --only promote-regions \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: func.func @f(%arg0: i8) -> i8
// CHECK-NEXT: cf.br ^bb1
// CHECK: return %arg0
func.func @f(%unused: i1, %a: i8) {
  %r = scf.execute_region -> i8 {
    cf.br ^next
  ^next:
    scf.yield %a : i8
  }
  return
}
