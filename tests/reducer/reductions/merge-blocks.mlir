// RUN: mlir-assay reduce %s -o - --only merge-blocks \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: func.func
// CHECK-NEXT: return %arg0
// CHECK-NEXT: }
func.func @f(%a: i8) -> i8 {
  cf.br ^next(%a : i8)
^unreachable:
  cf.br ^next(%a : i8)
^next(%x: i8):
  return %x : i8
}
