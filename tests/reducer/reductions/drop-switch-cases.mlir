// RUN: mlir-assay reduce %s -o - --only drop-switch-cases \
// RUN:   --test %S/../Inputs/holds --test-arg '77:' | FileCheck %s

// CHECK: default: ^bb1(%arg0 : i8),
// CHECK-NEXT: 77: ^bb1(%arg1 : i8){{$}}
func.func @f(%a: i8, %b: i8) -> i8 {
  cf.switch %a : i8, [default: ^end(%a : i8), 1: ^end(%a : i8), 77: ^end(%b : i8), 3: ^end(%b : i8)]
^end(%r: i8):
  return %r : i8
}
